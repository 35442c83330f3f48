// A training step of the reader on CUDA, beside PyTorch.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { LeftOut } from "../support/figures.js";
import { trainingStep } from "../support/training.js";

export default function () {
  const binary = process.env.DOCENT_TRAIN_CUDA;
  if (!binary || !existsSync(binary)) throw new LeftOut("DOCENT_TRAIN_CUDA names no trainer with the cuda feature");
  if (spawnSync("nvidia-smi").status !== 0) throw new LeftOut("nvidia-smi finds no GPU");
  return trainingStep(resolve(binary), "cuda", 2);
}
