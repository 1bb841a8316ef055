// Writes the schemas of openapi.json as the types of yahtzee-client.
// It needs the packages of tests/clients: run `npm ci` there first.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const HEADER = `// biome-ignore-all format: generated
// biome-ignore-all lint: generated
// Generated from openapi.json by \`make openapi\`. Do not edit.

`;
const fromRoot = (path) => new URL(`../../${path}`, import.meta.url);
const require = createRequire(fromRoot("tests/clients/package.json"));
const { default: openapiTS, astToString } = require("openapi-typescript");

const { openapi, info, components } = JSON.parse(readFileSync(fromRoot("openapi.json"), "utf8"));
const document = { openapi, info, components: { schemas: components.schemas } };
const types = await openapiTS(document, { defaultNonNullable: false });
writeFileSync(fromRoot("api/web/client/schemas.d.ts"), HEADER + astToString(types));
