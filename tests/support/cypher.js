// A real Cypher engine behind Neo4j's Query API: Ladybug, or the Neo4j that DOCENT_TEST_NEO4J names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import ladybug from "@ladybugdb/core";

// Ladybug wants a schema, and indexes its key by itself.
const SCHEMA = `CREATE NODE TABLE DocentCostume(key STRING PRIMARY KEY, name STRING, class STRING, aliases STRING, pinyin STRING, english STRING, description STRING);
CREATE REL TABLE FACT(FROM DocentCostume TO DocentCostume, number INT64, relation STRING, phrase BOOL, english STRING, dynasty STRING, rank STRING, sex STRING, occasion STRING, scope STRING, source STRING, wording STRING, unchecked BOOL);`;

/** Serves `answer`'s status and body for each request. */
export async function queryApi(answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(await json(request), request);
    response.writeHead(status, { "Content-Type": "application/json" }).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** Loads `statements`, and gives the server's address and the statements that it is sent from then on. */
export async function embedded(statements) {
  const connection = new ladybug.Connection(new ladybug.Database(":memory:", 1 << 29), 1);
  for (const statement of [SCHEMA, ...statements.filter((own) => !own.startsWith("CREATE INDEX"))]) await connection.query(statement);
  const sent = [];
  const address = await queryApi(async ({ statement, parameters }) => {
    sent.push(statement);
    const result = await connection.execute(await connection.prepare(statement), parameters);
    const fields = await result.getColumnNames();
    return [202, { data: { fields, values: (await result.getAll()).map((row) => fields.map((field) => row[field])) } }];
  });
  return { address, sent };
}

/** Replaces the costume graph in the server's database `neo4j`. */
export async function loadNeo4j(address, statements) {
  const login = btoa(`${process.env.DOCENT_NEO4J_USER ?? "neo4j"}:${process.env.DOCENT_NEO4J_PASSWORD}`);
  const headers = { "Content-Type": "application/json", Authorization: `Basic ${login}` };
  for (const statement of statements) {
    const reply = await fetch(`${address}/db/neo4j/query/v2`, { method: "POST", headers, body: JSON.stringify({ statement }) });
    assert.deepEqual([reply.status, (await reply.json()).errors], [202, undefined]);
  }
}
