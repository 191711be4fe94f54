import fs from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { damage, damaged } from '../../../../test/support/damage.js'
import { fixture, scratch, writeFiles } from '../../../../test/support/files.js'
import { compile } from '../compile.js'

const documents = ['petstore/openapi.yaml', 'awkward/old-dialect-keywords.yaml', 'awkward/loose-schemas.yaml'].map(
  (name) => parse(fs.readFileSync(fixture(name), 'utf8')),
)

test('a damaged document gives problems or valid schemas, never an exception', async () => {
  const root = scratch()
  const ajv = new Ajv2020({ strict: false })
  const property = fc.asyncProperty(fc.constantFrom(...documents), damage, async (original, edits) => {
    writeFiles(root, { 'api.json': damaged(original, edits) })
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
