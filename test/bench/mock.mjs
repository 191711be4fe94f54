// How many of the mock's replies meet their schema, by ajv with formats: node test/bench/mock.mjs [--faults] DOCUMENT...
// Every operation is called with valid arguments, and all but deletions once more, to meet what the first round changed.
// Each other declared status is asked for once, through Prefer.
import path from 'node:path'
import { parseArgs } from 'node:util'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { importFromSource } from '../../scripts/from-source.mjs'

const { values: flags, positionals: documents } = parseArgs({
  allowPositionals: true,
  options: { faults: { type: 'boolean' } },
})
const root = path.join(import.meta.dirname, '../..')

const { compileDocuments, exampleArguments, responseFor, createRuntime, createMock } =
  await importFromSource('../test/bench/source.mjs')

function validatorFor(ir) {
  const ajv = addFormats(
    new Ajv2020({
      strict: false,
      validateSchema: false,
      logger: false,
      unicodeRegExp: false,
      inlineRefs: false,
      code: { optimize: false },
    }),
  )
  const rooted = (schema) => JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#/', '"$ref":"api#/'))
  ajv.addSchema({ $defs: ir.schemas }, 'api')
  const compiled = new Map()
  return (schema, value) => {
    const key = JSON.stringify(schema)
    if (!compiled.has(key)) compiled.set(key, ajv.compile(rooted(schema)))
    const validate = compiled.get(key)
    return validate(value) ? undefined : `${validate.errors.at(-1).instancePath} ${validate.errors.at(-1).message}`
  }
}

async function measure(document) {
  const { irs, problems } = await compileDocuments([{ openapi: path.resolve(document), allowBrokenRefs: true }], root)
  const [ir] = irs
  if (!ir) throw new Error(`${document}: ${problems[0].message}`)
  const [mock, faultOf] = [createMock(ir), validatorFor(ir)]
  const tally = { calls: 0, refused: 0, replies: 0, valid: 0, successes: 0, validSuccesses: 0 }
  const note = (endpoint, text) => flags.faults && console.log(`  ${endpoint.method} ${endpoint.path}: ${text}`)
  let current
  async function fetch(request) {
    const { endpoint, code } = current
    if (code) request.headers.set('prefer', `code=${code}`)
    const reply = await mock
      .fetch(request)
      .catch((error) => note(endpoint, error.stack) || new Response(null, { status: 599 }))
    const declared = responseFor(endpoint, reply.status)
    const reason = reply.headers.get('x-cli-mock-reason')
    if (!code) tally.calls++
    if (!code && reason && reply.status !== 404 && reply.status !== 409)
      note(endpoint, `refused (${++tally.refused}): ${reason}`)
    const text = await reply.text()
    if (reply.status === 599 || (declared?.schema && text && /json/.test(reply.headers.get('content-type')))) {
      const fault = reply.status === 599 ? 'failed' : faultOf(declared.schema, JSON.parse(text))
      tally.replies++
      if (fault) note(endpoint, `${reply.status} ${fault}`)
      else tally.valid++
      if (reply.ok) tally.successes++
      if (reply.ok && !fault) tally.validSuccesses++
    }
    return new Response(null, { status: 204 })
  }
  const runtime = createRuntime({
    skill: ir,
    baseUrl: 'http://127.0.0.1:9',
    fetch,
    relates: false,
    validate: 'off',
    retries: 0,
  })
  // Whatever lies below a deleted thing is a 404, so deletions come last, the deepest first.
  const all = Object.values(ir.endpoints).sort((one, other) => other.path.length - one.path.length)
  const [kept, deleting] = [false, true].map((deletes) => all.filter(({ method }) => (method === 'DELETE') === deletes))
  for (const [round, endpoints] of [kept, kept, deleting].entries()) {
    for (const endpoint of endpoints) {
      const others =
        round !== 1 ? endpoint.responses.map(({ status }) => status || 500).filter((status) => status >= 300) : []
      for (const code of [undefined, ...others]) {
        current = { endpoint, code }
        await runtime.call(endpoint.id, exampleArguments(ir, endpoint))
      }
    }
  }
  return tally
}

const total = { calls: 0, refused: 0, replies: 0, valid: 0, successes: 0, validSuccesses: 0 }
const line = (name, { calls, refused, replies, valid, successes, validSuccesses }) =>
  `${name}: ${valid} of ${replies} JSON replies valid (${((100 * valid) / (replies || 1)).toFixed(2)}%), ${validSuccesses} of ${successes} successes; ${refused} of ${calls} calls refused`
for (const document of documents) {
  const tally = await measure(document)
  for (const key of Object.keys(total)) total[key] += tally[key]
  console.log(line(path.basename(document), tally))
}
console.log(line('All', total))
