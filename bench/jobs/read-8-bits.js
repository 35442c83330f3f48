// The reader on one passage in Chromium, beside the model that onnxruntime's own tool rounds to 8 bits.

import { readingPass } from "../support/reading.js";

export default () => readingPass(8);
