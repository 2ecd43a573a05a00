// Makes each call through both generations of the TypeScript SDK, and prints what came back.
import * as v2 from "@modelcontextprotocol/client";
import * as v2Stdio from "@modelcontextprotocol/client/stdio";
import * as v1 from "@modelcontextprotocol/sdk/client/index.js";
import * as v1Stdio from "@modelcontextprotocol/sdk/client/stdio.js";

const { command, calls } = JSON.parse(process.argv[2]);
const sessions = [];
for (const [{ Client }, { StdioClientTransport }] of [[v1, v1Stdio], [v2, v2Stdio]]) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: command[0], args: command.slice(1), env: process.env }));
  const { tools } = await client.listTools();
  const results = await Promise.all(calls.map((call) => client.callTool(call)));
  sessions.push([tools.map((tool) => tool.name), ...results]);
  await client.close();
}
console.log(JSON.stringify(sessions));
