// Fetches SmolLM2-135M-Instruct (Apache-2.0) from its makers, and writes it as the GGUF file that
// llama.cpp loads. llama.cpp's own converter needs PyTorch.
//
//   node tests/support/gguf.js OUT

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";

const HUB = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/main`;
const WEIGHTS_SHA256 = "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c";
const ALIGNMENT = 32;
const [UINT32, INT32, FLOAT32, STRING, ARRAY] = [4, 5, 6, 8, 9];
const F32 = 0;
const NAMES = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

async function download(file) {
  const response = await fetch(`${HUB}/${file}`);
  assert.ok(response.ok, `${response.url} gave ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

const bytes = (array) => Buffer.from(array.buffer);
const u32 = (number) => bytes(Uint32Array.of(number));
const u64 = (number) => bytes(BigUint64Array.of(BigInt(number)));
const string = (text) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (buffer) => Buffer.concat([buffer], Math.ceil(buffer.length / ALIGNMENT) * ALIGNMENT);
const WRITERS = { [UINT32]: u32, [INT32]: u32, [FLOAT32]: (number) => bytes(Float32Array.of(number)), [STRING]: string };

function entry([key, type, value]) {
  const parts = Array.isArray(value) ? [u32(ARRAY), u32(type), u64(value.length), ...value.map(WRITERS[type])] : [u32(type), WRITERS[type](value)];
  return Buffer.concat([string(key), ...parts]);
}

/** llama.cpp rotates neighbouring pairs of a head's values, and Transformers its two halves. */
function interleaved(data, rows, headSize) {
  const width = data.length / rows;
  const source = (row) => row - (row % headSize) + ((row % 2) * headSize) / 2 + Math.floor((row % headSize) / 2);
  return Buffer.concat(Array.from({ length: rows }, (_, row) => data.subarray(source(row) * width, (source(row) + 1) * width)));
}

const [config, tokenizer, chat] = await Promise.all(
  ["config.json", "tokenizer.json", "tokenizer_config.json"].map(async (file) => JSON.parse(await download(file))),
);
const weights = await download("model.safetensors");
assert.equal(createHash("sha256").update(weights).digest("hex"), WEIGHTS_SHA256, "the model has changed");
const start = 8 + Number(weights.readBigUInt64LE());
const tensors = Object.entries(JSON.parse(weights.subarray(8, start))).filter(([name]) => name.startsWith("model."));

const tokens = Object.entries(tokenizer.model.vocab).sort((a, b) => a[1] - b[1]).map(([token]) => token);
const special = new Set(tokenizer.added_tokens.map((token) => token.content));
const entries = [
  ["general.architecture", STRING, "llama"],
  ["llama.block_count", UINT32, config.num_hidden_layers],
  ["llama.context_length", UINT32, config.max_position_embeddings],
  ["llama.embedding_length", UINT32, config.hidden_size],
  ["llama.feed_forward_length", UINT32, config.intermediate_size],
  ["llama.attention.head_count", UINT32, config.num_attention_heads],
  ["llama.attention.head_count_kv", UINT32, config.num_key_value_heads],
  ["llama.attention.layer_norm_rms_epsilon", FLOAT32, config.rms_norm_eps],
  ["llama.rope.freq_base", FLOAT32, config.rope_theta],
  ["tokenizer.ggml.model", STRING, "gpt2"],
  ["tokenizer.ggml.pre", STRING, "smollm"],
  ["tokenizer.ggml.tokens", STRING, tokens],
  ["tokenizer.ggml.token_type", INT32, tokens.map((token) => (special.has(token) ? 3 : 1))],
  ["tokenizer.ggml.merges", STRING, tokenizer.model.merges],
  ["tokenizer.ggml.bos_token_id", UINT32, config.bos_token_id],
  ["tokenizer.ggml.eos_token_id", UINT32, config.eos_token_id],
  ["tokenizer.chat_template", STRING, chat.chat_template],
];

const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length), ...entries.map(entry)];
const body = [];
for (const [source, { shape, data_offsets: offsets }] of tensors) {
  const name = Object.entries(NAMES).reduce((name, [from, to]) => name.replace(from, to), source);
  let data = weights.subarray(start + offsets[0], start + offsets[1]);
  if (/attn_[qk]\./.test(name)) data = interleaved(data, shape[0], config.hidden_size / config.num_attention_heads);
  // From 16 bits to 32, which a CPU without instructions for bfloat16 runs several times faster.
  const wide = new Uint32Array(data.length / 2);
  for (let at = 0; at < wide.length; at++) wide[at] = data.readUInt16LE(2 * at) << 16;
  const offset = body.reduce((sum, part) => sum + part.length, 0);
  head.push(string(name), u32(shape.length), ...shape.toReversed().map(u64), u32(F32), u64(offset));
  body.push(padded(bytes(wide)));
}
const out = process.argv[2];
writeFileSync(`${out}.partial`, Buffer.concat([padded(Buffer.concat(head)), ...body]));
renameSync(`${out}.partial`, out);
