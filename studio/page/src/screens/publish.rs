//! The three ways to reach visitors: a bucket, the hall's Wi-Fi, and a zip for someone else to host.

use docent_shared::studio::{Change, Command, Status, Work};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Screen, findings, public};
use crate::controls::{button, card, columns, heading, hint, input, job, live, outdated, text_setting};
use crate::language::t;
use crate::studio::{Studio, text_or_null};

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let lead = t(
        "下面这些将会公开。三种方式任选一种。以后改了资料或撤下了内容，要再发布一次，观众那边才会更新。",
        "These will be public. Choose any of the three ways. After you change or withdraw something, publish again, or visitors keep the old site.",
    );
    let warnings = live(move || {
        let count = studio.overview.with(|overview| findings::warning_count(&overview.inventory));
        if count == 0 {
            return Vec::new();
        }
        let screen = Screen::Public.name();
        vec![hint(t(
            format!("有 {count} 条提醒，在“{screen}”的最上面。不影响发布，但最好先看一看。"),
            format!("Warnings worth a look first: {count}. They are at the top of \"{screen}\"."),
        ))]
    });
    vec![
        heading(Screen::Publish.name(), lead),
        public::totals(studio),
        warnings,
        bucket(studio),
        wifi(studio),
        zip(studio),
    ]
}

/// It can't be pressed while there is nothing sound to publish.
fn publishing_button(studio: Studio, label: &'static str, press: impl Fn() + Send + 'static) -> AnyView {
    let is_disabled = move || {
        let is_empty = studio.overview.with(|overview| overview.records.is_empty());
        is_empty || studio.problems() > 0 || studio.is_working()
    };
    view! { <button type="button" class="primary" disabled=is_disabled on:click=move |_| press()>{label}</button> }
        .into_any()
}

fn bucket(studio: Studio) -> AnyView {
    let saved = |key: &str| RwSignal::new(studio.text(&["publish", key]));
    let endpoint = saved("endpoint");
    let name = saved("bucket");
    let region = saved("region");
    let prefix = saved("prefix");
    let address = RwSignal::new(studio.text(&["address"]));
    let key_id = RwSignal::new(String::new());
    let secret = RwSignal::new(String::new());
    let publish = move || {
        if endpoint.get_untracked().trim().is_empty() || name.get_untracked().trim().is_empty() {
            studio.refusal.set(Some(t("请填写访问域名和存储桶名称。", "Fill in the endpoint and the bucket.").into()));
            return;
        }
        let changes = vec![
            Change::new(&["publish", "endpoint"], text_or_null(&with_scheme(&endpoint.get_untracked()))),
            Change::new(&["publish", "bucket"], text_or_null(&name.get_untracked())),
            Change::new(&["publish", "region"], text_or_null(&region.get_untracked())),
            Change::new(&["publish", "prefix"], text_or_null(&prefix.get_untracked())),
            Change::new(&["address"], text_or_null(&with_scheme(&address.get_untracked()))),
        ];
        let upload = Command::Upload { key_id: key_id.get_untracked(), secret: secret.get_untracked() };
        spawn_local(async move {
            if studio.carry_out(Command::Edit(changes)).await {
                studio.carry_out(upload).await;
            }
        });
    };
    let fields = columns(vec![
        input(t("访问域名（Endpoint）", "Endpoint"), "text", "oss-cn-hangzhou.aliyuncs.com", endpoint),
        input(t("存储桶名称（Bucket）", "Bucket"), "text", "", name),
        input(t("密钥 ID（AccessKey ID 或 SecretId）", "Key ID"), "text", "", key_id),
        input(t("密钥（AccessKey Secret 或 SecretKey）", "Secret key"), "password", "", secret),
        input(t("观众访问的网址", "The visitors' address"), "text", "https://guide.example.org/", address),
        text_setting(studio, &["icp"], t("备案号（境内网站必填）", "ICP number, for mainland China"), ""),
    ]);
    let keys = live(move || {
        vec![hint(if studio.overview.with(|overview| overview.has_keys) {
            t("这台电脑已记住密钥，不必再填。", "This computer has the keys, so you need not type them again.")
        } else {
            t(
                "密钥只存在这台电脑上，不会进入展览文件夹或网站。",
                "The keys stay on this computer, outside the exhibition and the site.",
            )
        })]
    });
    let rare = columns(vec![
        input(t("地域", "Region"), "text", "", region),
        input(t("桶里的子目录", "Prefix"), "text", "", prefix),
    ]);
    let content = vec![
        hint(t(
            "观众在哪里都能打开。需要一个阿里云 OSS、腾讯云 COS 或同类的存储桶；下面几项可以向单位的网管要，只需填一次。",
            "Visitors can open it anywhere. You need a bucket at Aliyun OSS, Tencent COS or another S3 host. Whoever set it up has these details, and you type them once.",
        )),
        fields,
        keys,
        view! { <details><summary>{t("更多设置（一般不用填）", "More, which is seldom needed")}</summary>{rare}</details> }.into_any(),
        publishing_button(studio, t("发布到网上", "Publish online"), publish),
        job(studio, Work::Upload),
    ];
    card(t("放到网上", "Online"), content)
}

/// A host's console shows an address without its `https://`.
pub fn with_scheme(address: &str) -> String {
    let address = address.trim();
    if address.is_empty() || address.contains("://") { address.to_owned() } else { format!("https://{address}") }
}

fn wifi(studio: Studio) -> AnyView {
    let served = live(move || {
        let Some(hall) = studio.status.with(|status| status.hall.clone()) else { return Vec::new() };
        // While the last job is the hall's, its own line says this.
        let is_outdated = studio.status.with(|status| {
            status.folder_stamp != hall.folder_stamp && status.job.as_ref().is_none_or(|job| job.work != Work::Hall)
        });
        let address = hall.address.clone();
        let use_for_labels = move || studio.set(&["address"], text_or_null(&address));
        let is_usable = studio.text(&["address"]).is_empty();
        let labels = is_usable.then(|| button(t("展签就用这个网址", "Use this address on labels"), use_for_labels));
        let close = button(t("停止", "Stop"), move || studio.send(Command::CloseHall));
        let advice = hint(t(
            "手机连上同一个 Wi-Fi，扫码就能打开。如果 Windows 询问是否允许联网，请选“允许”。",
            "Join the same Wi-Fi on a phone, and scan the code. If Windows asks about the network, allow it.",
        ));
        let code = hall.code;
        let shown = hall.address;
        let content = view! {
            <div class="served">
                <div class="code" inner_html=code></div>
                <div class="stack"><p class="path">{shown}</p>{advice}<div class="buttons">{labels}{close}</div></div>
            </div>
        };
        is_outdated.then(outdated).into_iter().chain([content.into_any()]).collect()
    });
    let content = vec![
        hint(t(
            "不用网站，也不用备案。这台电脑和 Docent 要一直开着，观众连上展厅的 Wi-Fi 才能打开。",
            "This needs no website. This computer and Docent must stay on, and visitors must join the hall's Wi-Fi.",
        )),
        publishing_button(studio, t("发布到展厅 Wi-Fi", "Publish on the hall's Wi-Fi"), move || {
            studio.send(Command::OpenHall)
        }),
        job(studio, Work::Hall),
        served,
    ];
    card(t("只在展厅里用", "In the hall only"), content)
}

fn zip(studio: Studio) -> AnyView {
    let download = live(move || {
        if !studio.status.with(Status::has_zip) {
            return Vec::new();
        }
        vec![
            view! { <a class="button" href="site.zip" download="site.zip">{t("下载压缩包", "Download the zip")}</a> }
                .into_any(),
        ]
    });
    let content = vec![
        hint(t(
            "把压缩包交给管网站的人，请对方用它整个换掉旧的。里面只有公开的内容。不要把展览文件夹交出去。",
            "Give the zip to whoever runs your website, to replace the old site whole. It has only what is public. Never hand over the exhibition's folder.",
        )),
        publishing_button(studio, t("做成压缩包", "Make a zip"), move || studio.send(Command::Zip)),
        job(studio, Work::Zip),
        download,
    ];
    card(t("交给别人发布", "Through someone else"), content)
}
