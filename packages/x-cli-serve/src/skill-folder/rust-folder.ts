// Skill folders that the Rust x-cli wrote: an IR with no version, with CLI tools and workflows in files beside it.
import fs from 'node:fs'
import path from 'node:path'
import type { ParamLocation } from '@x-cli/ir'
import {
  assignArgumentAliases,
  type Domain,
  deriveToolNames,
  type Endpoint,
  findCollections,
  IR_VERSION,
  type Ir,
  inferEffect,
  withSignature,
} from '@x-cli/ir'
import { decodeTextFile, InputError, mapValues, messageOf } from '@x-cli/util'
import { parse } from 'yaml'
import { cliToolsFromRust } from './rust-cli-tools.js'
import { type RustSchema, schemaFromRust } from './rust-schema.js'
import { workflowFromRust } from './rust-workflow.js'

interface RustEndpoint
  extends Pick<Endpoint, 'id' | 'domain' | 'method' | 'path' | 'operation_id' | 'summary' | 'description'> {
  tags?: string[]
  deprecated?: boolean
  params: { name: string; location: ParamLocation; required: boolean; description: string | null; schema: RustSchema }[]
  request_body: { required: boolean; content_type: string; schema: RustSchema } | null
  responses: { status: number; description: string | null; content_type: string | null; schema: RustSchema | null }[]
}

interface RustIr extends Partial<Pick<Ir, 'title' | 'version' | 'description' | 'base_url'>> {
  domains?: Domain[]
  endpoints: Record<string, RustEndpoint>
}

export function irFromRust(data: object, dir: string): Ir {
  const rust = data as RustIr
  const collections = findCollections(Object.values(rust.endpoints).map(({ path }) => path))
  const endpoints = mapValues(rust.endpoints, (endpoint) => endpointFromRust(endpoint, collections))
  const cliFile = path.join(dir, '.x-cli/cli.json')
  const cliTools = fs.existsSync(cliFile) ? readWith(cliFile, cliToolsFromRust) : []
  const workflows = workflowFiles(dir).map((file) => readWith(file, (data) => workflowFromRust(data, endpoints)))
  for (const [tool, name] of deriveToolNames([...Object.values(endpoints), ...cliTools, ...workflows]))
    tool.tool_name = name
  const name = path.basename(path.resolve(dir))
  return {
    ir_version: IR_VERSION,
    name,
    title: rust.title ?? name,
    version: rust.version ?? '',
    description: rust.description ?? null,
    base_url: rust.base_url ?? null,
    lang: 'en',
    tool_mode: 'all',
    domains: rust.domains ?? [],
    endpoints,
    cli_tools: cliTools,
    workflows,
    schemas: {},
    security_schemes: {},
    // Nothing was inferred, but a reply can still offer its next page.
    relates: mapValues(endpoints, () => []),
  }
}

function endpointFromRust(rust: RustEndpoint, collections: ReadonlySet<string>): Endpoint {
  const params = rust.params.map((param) => ({ ...param, arg: param.name, schema: schemaFromRust(param.schema) }))
  // The Rust x-cli filled every placeholder that a call gave, declared or not.
  for (const [, name = ''] of rust.path.matchAll(/\{([^{}]+)\}/g)) {
    if (params.some((param) => param.location === 'path' && param.name === name)) continue
    params.push({ name, arg: name, location: 'path', required: true, description: null, schema: {} })
  }
  assignArgumentAliases(params)
  const body = rust.request_body
  return withSignature({
    ...rust,
    ...inferEffect(
      rust,
      rust.responses.map(({ status }) => status),
      collections,
    ),
    kind: 'endpoint',
    tool_name: '',
    tags: rust.tags ?? [],
    deprecated: rust.deprecated ?? false,
    params,
    request_body: body ? { ...body, description: null, schema: schemaFromRust(body.schema) } : null,
    responses: rust.responses.map((reply) => ({ ...reply, schema: reply.schema && schemaFromRust(reply.schema) })),
  })
}

function workflowFiles(dir: string): string[] {
  const folder = path.join(dir, 'workflows')
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).sort() : []
  return names.filter((name) => /\.ya?ml$/i.test(name)).map((name) => path.join(folder, name))
}

function readWith<Result>(file: string, convert: (data: unknown) => Result): Result {
  try {
    return convert(parse(decodeTextFile(fs.readFileSync(file))))
  } catch (error) {
    throw new InputError(`${file} cannot be read: ${messageOf(error)}`)
  }
}
