// The reader on one passage in Chromium, beside onnxruntime-web in 32 bits.

import { readingPass } from "../support/reading.js";

export default () => readingPass(32, 0.6);
