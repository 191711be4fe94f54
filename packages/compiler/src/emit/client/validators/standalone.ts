// ajv's standalone code for one level of a schema.
import type { Schema } from '@x-cli/ir'
import { _, Ajv2020, type CodeKeywordDefinition, Name } from 'ajv/dist/2020.js'
import standaloneCode from 'ajv/dist/standalone/index.js'
import { fastFormats } from 'ajv-formats/dist/formats.js'
import { compilePattern } from './runtime.js'

const CHECK = 'x-check'

/** Stands for a subschema, which the named function checks. */
export const delegateTo = (check: string): Schema => ({ [CHECK]: check }) as Schema

const [FAULTS, COUNT, PATH] = [new Name('vErrors'), new Name('errors'), new Name('instancePath')]

const checkKeyword: CodeKeywordDefinition = {
  keyword: CHECK,
  code({ gen, schema, data, it }) {
    gen.assign(FAULTS, _`descend(${new Name(schema)}, ${data}, ${PATH} + ${it.errorPath}, ${FAULTS})`)
    gen.assign(COUNT, _`${FAULTS}?.length ?? 0`)
  },
}

/** Only a regular expression can be written into the code. Python and Java often write a time with no zone. */
const FORMAT_NAMES = {
  date: 'date',
  time: 'iso-time',
  'date-time': 'iso-date-time',
  email: 'email',
  uri: 'uri',
  uuid: 'uuid',
  ipv4: 'ipv4',
  ipv6: 'ipv6',
} as const

const formats = Object.fromEntries(
  Object.entries(FORMAT_NAMES).map(([format, name]) => {
    const known = fastFormats[name]
    return [format, known instanceof RegExp ? known : (known as { validate: RegExp }).validate]
  }),
)

export const isCheckedFormat = (format: string): boolean => Object.hasOwn(formats, format)

const regExp = Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' })

/** The body of a function that returns ajv's. Each schema has its own ajv, so that no other one changes its code. */
export function writeStandalone(schema: Schema): string {
  const ajv = new Ajv2020({
    allErrors: true,
    strict: false,
    strictNumbers: true,
    logger: false,
    meta: false,
    validateSchema: false,
    loopRequired: 1,
    loopEnum: 1,
    multipleOfPrecision: 9,
    formats,
    keywords: [checkKeyword],
    code: { source: true, optimize: false, regExp },
  })
  // These add bookkeeping to every function, for keywords that never reach ajv.
  Object.assign(ajv.opts, { unevaluated: false, dynamicRef: false })
  return standaloneCode(ajv, ajv.compile(schema))
    .replace(/^"use strict";module\.exports = (\w+);module\.exports\.default = \w+;(.*)$/s, '$2return $1;')
    .replaceAll('require("ajv/dist/runtime/equal").default', 'isEqual')
    .replaceAll('require("ajv/dist/runtime/ucs2length").default', 'countCharacters')
}
