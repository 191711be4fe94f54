import { ACCEPT_ARG, BODY_ARG, type Endpoint, type Schema, typeName } from '@x-cli/ir'
import { isMultipart } from '../../../openapi/media-types.js'
import { separate } from '../../encode.js'
import { formatsOf, requestContent, responseContent } from '../media.js'
import { createNamer } from '../names.js'
import { successesOf } from '../operation-types.js'
import { EQUALITY_RUNTIME, join } from '../runtime.js'
import type { SchemaTypes } from '../schema-types.js'
import { USES } from '../schema-uses.js'
import type { Method } from '../signatures.js'
import { Checks } from './checks.js'
import runtime from './runtime.ts?raw'
import { delegateTo } from './standalone.js'

const HEAD = `// @ts-nocheck ajv writes JavaScript. Each export states its type.
import type * as types from './types.js';

${join([runtime], ['ValidationIssue', 'Validator'])}

${EQUALITY_RUNTIME}

type Reply<Result> = Result extends { ok: true; data: infer Data } ? Data : never;
`

/** The parts of validators.ts: a validator for each named type, and for each operation's arguments and reply. */
export function validatorsModule(methods: Method[], types: SchemaTypes): string[] {
  const checks = new Checks(types)
  const claim = createNamer(['toValidator'])
  const exports = new Map<string, string>()
  function add(name: string, type: string, check: string): void {
    const value = `/* @__PURE__ */ toValidator(${check})`
    exports.set(type, `export const ${claim(`${name}Validator`)}: Validator<${type}> = ${value};`)
  }
  for (const use of USES) {
    for (const [name, type] of types.names[use]) {
      if (!exports.has(`types.${type}`)) add(type, `types.${type}`, checks.checkNamed(name, use))
    }
  }
  for (const { endpoint, name, argsType, resultType } of methods) {
    add(argsType, `types.${argsType}`, checkArguments(endpoint, checks, types))
    add(`${typeName(name)}Reply`, `Reply<types.${resultType}>`, checkReply(endpoint, checks, types))
  }
  return [...separate([HEAD, ...checks.declarations.values(), '', ...exports.values()], '\n'), '\n']
}

/** An unknown argument is an issue, since the client would leave it out without a word. */
function checkArguments({ params, request_body: body, formats }: Endpoint, checks: Checks, types: SchemaTypes): string {
  const fields = params.map(({ arg, schema }): [string, Schema] => [
    arg,
    delegateTo(checks.checkContent(schema, 'request')),
  ])
  const required = params.filter((param) => param.required).map(({ arg }) => arg)
  if (body) {
    const bodies = formatsOf(body).map((format) =>
      checks.checkContent(
        requestContent(format, types.schemas),
        isMultipart(format.content_type) ? 'multipart' : 'request',
      ),
    )
    fields.push([BODY_ARG, delegateTo(checks.combine('anyOf', bodies))])
    if (body.required) required.push(BODY_ARG)
  }
  if (formats) fields.push([ACCEPT_ARG, { enum: formats }])
  const properties = Object.fromEntries(fields)
  return checks.checkLevel({ type: 'object', properties, required, additionalProperties: false })
}

function checkReply(endpoint: Endpoint, checks: Checks, { schemas }: SchemaTypes): string {
  const contents =
    endpoint.method === 'HEAD' ? ['null'] : successesOf(endpoint).map((each) => responseContent(each, schemas))
  const members = contents.map((content) => checks.checkContent(content, 'response'))
  return checks.combine('anyOf', members)
}
