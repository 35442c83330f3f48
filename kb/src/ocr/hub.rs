//! Where the ONNX files come from.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use docent_shared::site::sha256;

use crate::cache::{user_folder, variable};
use crate::t;

const ADDRESS: &str = "https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v3.10.0/onnx";
const MAX_BYTES: u64 = 64 << 20;

/// One of PaddleOCR's models, as RapidAI publishes it under Apache-2.0.
pub struct Pretrained {
    pub folder: &'static str,
    pub file: &'static str,
    pub sha256: &'static str,
}

pub const DETECTOR: Pretrained = Pretrained {
    folder: "PP-OCRv6/det",
    file: "PP-OCRv6_det_small.onnx",
    sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
};
pub const RECOGNISER: Pretrained = Pretrained {
    folder: "PP-OCRv6/rec",
    file: "PP-OCRv6_rec_small.onnx",
    sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
};
pub const ORIENTER: Pretrained = Pretrained {
    folder: "PP-OCRv4/cls",
    file: "ch_ppocr_mobile_v2.0_cls_mobile.onnx",
    sha256: "e47acedf663230f8863ff1ab0e64dd2d82b838fceb5957146dab185a89d6215c",
};

#[derive(Debug, thiserror::Error)]
pub enum HubError {
    #[error("{}", t!("无法下载 {address}：{cause}。请把这个文件放进 {}，或把 DOCENT_MODELS 设为存有它的文件夹", "could not download {address}: {cause}. Put that file in {}, or set DOCENT_MODELS to a folder that has it", folder.display()))]
    Download { address: String, folder: PathBuf, cause: String },
    #[error("{}", t!("{} 与发布的模型不符（SHA-256 不同）；删除后会重新下载", "{} is not the published model (its SHA-256 differs); delete it and it will be downloaded again", .0.display()))]
    Changed(PathBuf),
    #[error("{}", t!("无法使用 {}：{}", "could not use {}: {}", .0.display(), .1))]
    Disk(PathBuf, std::io::Error),
}

/// The publisher's address, and the folder that keeps what came from it.
pub struct Hub {
    pub address: String,
    pub folder: PathBuf,
}

impl Default for Hub {
    /// `DOCENT_MODELS`; or `models` beside the program, as in a release; or `docent/models` in the user's cache folder.
    fn default() -> Self {
        let program = std::env::current_exe().and_then(|program| program.canonicalize()).ok();
        let beside = program
            .map(|program| program.with_file_name("models"))
            .filter(|folder| folder.join(DETECTOR.file).is_file());
        Self {
            address: ADDRESS.into(),
            folder: variable("DOCENT_MODELS").or(beside).unwrap_or_else(|| user_folder().join("models")),
        }
    }
}

impl Hub {
    /// The model's bytes. `downloading` is called first if the folder lacks them.
    pub fn get(&self, model: &Pretrained, downloading: &dyn Fn(&str)) -> Result<Vec<u8>, HubError> {
        let path = self.folder.join(model.file);
        let disk = |cause: std::io::Error| HubError::Disk(path.clone(), cause);
        if path.exists() {
            let bytes = std::fs::read(&path).map_err(disk)?;
            return if sha256(&bytes) == model.sha256 { Ok(bytes) } else { Err(HubError::Changed(path)) };
        }
        downloading(model.file);
        let address = format!("{}/{}/{}", self.address, model.folder, model.file);
        let bytes = download(&address, model.sha256).map_err(|cause| HubError::Download {
            address,
            folder: self.folder.clone(),
            cause: cause.to_string(),
        })?;
        std::fs::create_dir_all(&self.folder).map_err(disk)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder).map_err(disk)?;
        file.write_all(&bytes).map_err(disk)?;
        file.persist(&path).map_err(|cause| disk(cause.error))?;
        Ok(bytes)
    }
}

fn download(address: &str, hash: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let wait = Some(Duration::from_secs(20));
    let config = ureq::Agent::config_builder()
        .timeout_resolve(wait)
        .timeout_connect(wait)
        .timeout_recv_response(wait)
        .timeout_global(Some(Duration::from_secs(1800)));
    let mut bytes = Vec::new();
    ureq::Agent::new_with_config(config.build())
        .get(address)
        .call()?
        .into_body()
        .into_reader()
        .take(MAX_BYTES)
        .read_to_end(&mut bytes)?;
    if sha256(&bytes) == hash { Ok(bytes) } else { Err("what came has the wrong SHA-256".into()) }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;

    use super::*;

    const ABC: Pretrained = Pretrained {
        folder: "f",
        file: "m.onnx",
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    /// A hub on loopback that answers one request.
    fn hub(body: &'static str, folder: &tempfile::TempDir) -> Hub {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream).lines().take_while(|line| !line.as_ref().unwrap().is_empty()).count();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        });
        Hub { address, folder: folder.path().to_owned() }
    }

    #[test]
    fn a_model_is_downloaded_once_and_checked_every_time() {
        let folder = tempfile::tempdir().unwrap();
        let hub = hub("abc", &folder);
        assert_eq!(hub.get(&ABC, &|_| ()).unwrap(), b"abc");
        assert_eq!(hub.get(&ABC, &|_| panic!("downloaded twice")).unwrap(), b"abc");
        std::fs::write(folder.path().join("m.onnx"), "abd").unwrap();
        assert!(matches!(hub.get(&ABC, &|_| ()), Err(HubError::Changed(_))));
    }

    #[test]
    fn other_bytes_are_refused_and_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let error = hub("<html>", &folder).get(&ABC, &|_| ()).unwrap_err().to_string();
        assert!(error.contains("wrong SHA-256") && error.contains("DOCENT_MODELS"), "{error}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
