// What corpus.mjs checks in one document.
import fs from 'node:fs'
import path from 'node:path'
import { exampleArguments, runOnce } from '@x-cli/compiler'
import { forEachSubschema, refName, toolInputSchema } from '@x-cli/ir'
import { serveIr } from '@x-cli/runtime'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { parse } from 'yaml'

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/i
const ajv = new Ajv2020({ strict: false })

/** Undefined for a file that is no API document, such as a part of one. */
export async function checkDocument(file) {
  const declared = declaredOperations(file)
  if (declared === undefined) return undefined
  const faults = { 'build errors': [], 'lost operations': [], 'invalid schemas': [], 'refused examples': [] }
  const options = { root: path.dirname(file), openapi: file, formats: ['mcp'], client: 'client', config: false }
  const { skills, problems } = await runOnce(options, { runtime: () => '', inMemory: true }).catch((error) => ({
    skills: [],
    problems: [{ severity: 'error', message: error.stack }],
  }))
  const warnings = problems.filter(({ severity }) => severity !== 'error').map(({ code }) => code)
  faults['build errors'] = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)
  const ir = skills[0]?.ir
  if (!ir) return { operations: 0, warnings, faults }

  const endpoints = Object.values(ir.endpoints)
  faults['lost operations'] = lostOperations(declared, endpoints)
  const skill = serveIr(ir, { baseUrl: 'http://127.0.0.1', dryRun: true })
  for (const endpoint of endpoints) {
    const [flaw] = schemaFlaws(toolInputSchema(ir, endpoint))
    if (flaw) faults['invalid schemas'].push(`${endpoint.id}: ${flaw}`)
    const { envelope } = await skill.catalogue.call(endpoint.id, exampleArguments(ir, endpoint), { whole: true })
    if (envelope.error) faults['refused examples'].push(envelope.error.message)
  }
  await skill.close()
  return { operations: endpoints.length, warnings, faults }
}

/** Read apart from the compiler. Operations behind a path's `$ref` are not counted. */
function declaredOperations(file) {
  const text = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')
  let document
  try {
    document = /\.json$/i.test(file) ? JSON.parse(text) : parse(text, { merge: true, uniqueKeys: false })
  } catch {
    // The compiler is more lenient, and says what is wrong.
    return /\b(openapi|swagger)\b/.test(text) ? [] : undefined
  }
  if (typeof (document?.openapi ?? document?.swagger ?? {}) === 'object') return undefined
  return Object.entries({ ...document.paths, ...document['x-ms-paths'] })
    .filter(([route]) => !route.startsWith('x-'))
    .flatMap(([route, item]) =>
      [
        ...Object.keys(item ?? {}).filter((key) => METHOD.test(key)),
        ...Object.keys(item?.additionalOperations ?? {}),
      ].map((method) => ({ method, path: route })),
    )
}

/** The compiler tidies placeholders, so operations are matched by their method and the words before the first one. */
function lostOperations(declared, endpoints) {
  const keyOf = ({ method, path: route }) => `${method.toUpperCase()} ${route.replace(/[{:*?#].*|\W/gs, '')}`
  const left = new Map()
  for (const key of endpoints.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1)
  const isLost = (key) => left.set(key, (left.get(key) ?? 0) - 1).get(key) < 0
  return declared.filter((operation) => isLost(keyOf(operation))).map(({ method, path: route }) => `${method} ${route}`)
}

/** What a strict host would refuse. */
function schemaFlaws(root) {
  const flaws = ajv.validateSchema(root) ? [] : [ajv.errorsText()]
  for (const key of Object.keys(root.properties)) if (!/^[\w.-]{1,64}$/.test(key)) flaws.push(`the argument ${key}`)
  const visit = (schema) => {
    if (schema.$ref && !root.$defs?.[refName(schema.$ref)]) flaws.push(`${schema.$ref} leads nowhere`)
    for (const pattern of [schema.pattern ?? '', ...Object.keys(schema.patternProperties ?? {})]) {
      try {
        new RegExp(pattern, 'u')
      } catch (error) {
        flaws.push(error.message)
      }
    }
    forEachSubschema(schema, visit)
  }
  for (const schema of [root, ...Object.values(root.$defs ?? {})]) visit(schema)
  return flaws
}
