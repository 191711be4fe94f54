import fs from 'node:fs'
import { compile } from '@x-cli/compiler/compile'
import { Ajv2020 } from 'ajv/dist/2020.js'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { fixture, scratch, writeFiles } from '../../../../test/support/files.js'

const documents = ['petstore/openapi.yaml', 'awkward/old-dialect-keywords.yaml', 'awkward/loose-schemas.yaml'].map(
  (name) => parse(fs.readFileSync(fixture(name), 'utf8')),
)
const keys = `$ref $id $self type enum items properties required allOf oneOf discriminator nullable schema content
  encoding examples parameters in name style servers security tags links headers consumes requestBody responses
  pattern multipleOf dependentRequired const format url components definitions constructor __proto__`.split(/\s+/)
const scalars = [
  null,
  true,
  false,
  0,
  -1,
  1.5,
  '',
  'x',
  '#',
  '#/paths',
  '%',
  'array',
  'body',
  'file',
  'multipart/form-data',
]
const { value: junk } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...scalars),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 3 }),
  ),
}))
const containersOf = (value) =>
  typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containersOf)] : []

test('a damaged document gives problems or valid schemas, never an exception', async () => {
  const root = scratch()
  const ajv = new Ajv2020({ strict: false })
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(), fc.constantFrom(...keys)), junk), {
    minLength: 1,
    maxLength: 6,
  })
  const property = fc.asyncProperty(fc.constantFrom(...documents), edits, async (original, changes) => {
    const document = structuredClone(original)
    const containers = containersOf(document)
    for (const [place, key, value] of changes) {
      const container = containers[place % containers.length]
      const present = Object.keys(container)
      container[typeof key === 'number' ? present[key % present.length] : key] = value
    }
    writeFiles(root, { 'api.json': document })
    const { ir, problems } = await compile({ openapi: 'api.json' }, root)
    expect(ir === undefined).toBe(problems.some(({ severity }) => severity === 'error'))
    const parts = Object.values(ir?.endpoints ?? {}).flatMap((one) => [
      ...one.params,
      one.request_body,
      ...one.responses,
    ])
    const schemas = [...parts.flatMap((part) => part?.schema ?? []), ...Object.values(ir?.schemas ?? {})]
    expect(schemas.filter((schema) => !ajv.validateSchema(schema))).toEqual([])
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})
