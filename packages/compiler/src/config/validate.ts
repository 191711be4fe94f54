import type { Fault, OptionSchema } from '@x-cli/util'
import {
  anything,
  callback,
  either,
  faultsOf,
  fields,
  flag,
  integer,
  list,
  map,
  matching,
  off,
  text,
  word,
} from '@x-cli/util'
import type { ApiOptions, RelatesEntry, SkillOptions } from '../options.js'
import { isPortablePath } from '../output/file-names.js'
import { operationRules } from '../rule-options.js'
import type { Config, Options } from './types.js'

const texts = either(text, list(text))

const baseUrl = matching(
  'an http or https URL, or a path that begins with "/"',
  (value) => typeof value === 'string' && /^(https?:\/\/.|\/)/i.test(value),
)

const count = integer(0, Number.MAX_SAFE_INTEGER)

const relatesEntry = fields(
  { id: text, when: text, args: map(anything), desc: text, hide: flag } satisfies Record<
    keyof RelatesEntry,
    OptionSchema
  >,
  { required: ['id'] },
)

const emitterName = matching(
  'a folder\'s name, of letters, digits, "-" and "_"',
  (value) => typeof value === 'string' && /^[\p{L}\p{N}_-]{1,64}$/u.test(value) && isPortablePath(value),
)

const emitter = fields({ name: emitterName, emit: callback }, { required: ['name', 'emit'], others: anything })

const anyText = matching('a string', (value) => typeof value === 'string')
const timeout = integer(1, 86_400)

const mcp = either(
  fields({ command: text, args: list(anyText), env: map(anyText), cwd: text, timeout }, { required: ['command'] }),
  fields({ url: text, headers: map(text), timeout }, { required: ['url'] }),
)

const apiSchemas: Record<keyof ApiOptions, OptionSchema> = {
  openapi: text,
  graphql: texts,
  mcp,
  overlays: texts,
  redocly: either(text, off),
  baseUrl,
  include: texts,
  exclude: texts,
  operations: map(operationRules),
  trustDocument: flag,
  allowRemoteRefs: flag,
  allowBrokenRefs: flag,
  client: either(text, fields({ dir: text, validators: flag, query: flag }, { required: ['dir'] })),
}

const skillSchemas: Record<keyof SkillOptions, OptionSchema> = {
  ...apiSchemas,
  apis: map(fields(apiSchemas)),
  writes: fields({ confirmAfter: count, maxPerRun: count, maxPerHour: count }),
  instructions: text,
  login: text,
  workflows: texts,
  cliTools: texts,
  keywords: texts,
  jobs: texts,
  watch: texts,
  name: text,
  description: text,
  lang: word('en', 'zh'),
  lean: flag,
  tools: word('auto', 'all', 'search'),
  toolNames: fields({ from: word('id', 'operationId'), maxLength: integer(16, 64) }),
  relates: either(off, map(list(either(text, relatesEntry)))),
  strict: flag,
  lint: flag,
  formats: list(word('markdown', 'md', 'anthropic', 'openai', 'mcp', 'all')),
  emitters: list(emitter),
  openai: fields({ shape: word('chat', 'responses'), strict: flag }),
}

const synonyms = {
  rules: 'operations',
  auth: 'login',
  input: 'openapi',
  spec: 'openapi',
  swagger: 'openapi',
  out: 'outDir',
  output: 'outDir',
  cliSpec: 'cliTools',
  language: 'lang',
}

const configSchemas: Record<keyof Config, OptionSchema> = {
  ...skillSchemas,
  skills: list(fields(skillSchemas, { synonyms })),
  outDir: text,
  pack: either(flag, text),
  cache: either(flag, text),
  devServer: either(off, fields({ baseUrl, auth: text, allowCliTools: flag })),
}

const optionSchemas: Record<keyof Options, OptionSchema> = { ...configSchemas, config: either(text, off) }

export const configFaults = (config: unknown): Fault[] => faultsOf(fields(configSchemas, { synonyms }), config)

export const optionFaults = (options: unknown): Fault[] => faultsOf(fields(optionSchemas, { synonyms }), options)

export const compileOptionFaults = (options: unknown): Fault[] =>
  faultsOf(fields({ ...optionSchemas, root: text }, { synonyms }), options)
