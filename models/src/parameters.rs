//! A module's parameters by name, to and from the tensors of a weights file.

use std::collections::HashMap;

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param, ParamId};
use burn::prelude::{Backend, Tensor, TensorData};
use docent_kernels::narrow::Narrow;
use docent_shared::model::ModelError;
use docent_shared::weights::Array;

/// Reads synchronously, so it is for training and not for a browser.
pub fn export<B: Backend>(module: &impl Module<B>) -> Vec<Array> {
    let mut exporter = Exporter::default();
    module.visit(&mut exporter);
    exporter.arrays
}

pub fn import<B: Backend, M: Module<B>>(module: M, arrays: Vec<Array>, device: &B::Device) -> Result<M, ModelError> {
    Ok(import_narrow(module, arrays, device)?.0)
}

/// A matrix that was read without being widened is given apart, and its parameter is left without a value.
pub fn import_narrow<B: Backend, M: Module<B>>(
    module: M,
    arrays: Vec<Array>,
    device: &B::Device,
) -> Result<(M, HashMap<ParamId, Narrow>), ModelError> {
    let arrays = arrays.into_iter().map(|array| (array.name.clone(), array)).collect();
    let mut importer =
        Importer::<B> { path: Vec::new(), arrays, device: device.clone(), misfit: None, narrow: HashMap::new() };
    let module = module.map(&mut importer);
    match importer.misfit.or(importer.arrays.into_keys().min()) {
        Some(name) => Err(ModelError(format!("the weights don't fit the model at {name}"))),
        None => Ok((module, importer.narrow)),
    }
}

#[derive(Default)]
struct Exporter {
    path: Vec<String>,
    arrays: Vec<Array>,
}

impl<B: Backend> ModuleVisitor<B> for Exporter {
    fn enter_module(&mut self, name: &str, _: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _: &str, _: &str) {
        self.path.pop();
    }

    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<B, D>>) {
        let tensor = param.val();
        self.arrays.push(Array {
            name: self.path.join("."),
            shape: tensor.dims().into(),
            values: tensor.into_data().iter().collect(),
            ..Array::default()
        });
    }
}

struct Importer<B: Backend> {
    path: Vec<String>,
    arrays: HashMap<String, Array>,
    device: B::Device,
    misfit: Option<String>,
    narrow: HashMap<ParamId, Narrow>,
}

impl<B: Backend> ModuleMapper<B> for Importer<B> {
    fn enter_module(&mut self, name: &str, _: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _: &str, _: &str) {
        self.path.pop();
    }

    /// Never asks for the parameter's value, which would draw it at random first.
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        let name = self.path.join(".");
        match self.arrays.remove(&name).filter(|array| array.shape == param.lazy_shape().to_vec()) {
            Some(array) if !array.levels.is_empty() => {
                self.narrow.insert(param.id, Narrow::new(&array.levels, array.values));
                param
            }
            Some(array) => {
                let tensor = Tensor::from_data(TensorData::new(array.values, array.shape), &self.device);
                Param::initialized(param.id, tensor.require_grad())
            }
            None => {
                self.misfit.get_or_insert(name);
                param
            }
        }
    }
}
