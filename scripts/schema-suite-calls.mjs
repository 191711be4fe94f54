// What schema-suite.mjs does with one schema.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { runOnce } from '@x-cli/compiler'
import { serveIr } from '@x-cli/runtime'

/** Builds an operation whose body has the schema. Each value is then `refused`, `sent` as it is, or `repaired`. */
export async function callWithEach(schema, values) {
  const { skills, problems } = await build(schema)
  const errors = new Set(problems.filter(({ severity }) => severity === 'error').map(({ code }) => code))
  if (errors.size > 0) return { errors: [...errors] }

  let body
  const fetch = async (input, init) => {
    body = await new Request(input, init).text()
    return Response.json({})
  }
  const skill = serveIr(skills[0].ir, { baseUrl: 'http://127.0.0.1', fetch })
  const outcomes = []
  for (const value of values) {
    // JSON Schema allows the fields that it does not list.
    const { error } = (await skill.catalogue.call('send', { body: value }, { whole: true, checks: 'schema' })).envelope
    if (error && error.code !== 'INVALID_ARGUMENTS') throw new Error(error.message)
    if (error) outcomes.push('refused')
    else outcomes.push(body === JSON.stringify(value) ? 'sent' : 'repaired')
  }
  await skill.close()
  return { outcomes }
}

/** The schema has a file of its own, so that `#` in its references means the schema and not the document. */
async function build(schema) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-schema-'))
  const requestBody = { required: true, content: { 'application/json': { schema: { $ref: 'schema.json' } } } }
  const paths = { '/values': { post: { operationId: 'send', requestBody, responses: {} } } }
  const document = { openapi: '3.1.0', info: { title: 'Suite', version: '1' }, paths }
  fs.writeFileSync(path.join(root, 'schema.json'), JSON.stringify(schema))
  fs.writeFileSync(path.join(root, 'api.json'), JSON.stringify(document))
  const options = { root, openapi: 'api.json', formats: ['mcp'], config: false }
  return runOnce(options, { runtime: () => '', inMemory: true }).finally(() => fs.rmSync(root, { recursive: true }))
}
