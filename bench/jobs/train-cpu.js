// A training step of the reader on two cores, beside PyTorch.

import { BINARY } from "../../tests/support/docent.js";
import { trainingStep } from "../support/training.js";

export default function () {
  return trainingStep(process.env.DOCENT_TRAIN ?? `${BINARY}-train`, "cpu", 1, "--batch", "16", "--steps", "3");
}
