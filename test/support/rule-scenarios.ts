// Random tools for the property test of the rules. Each has one place where its backend reads a field.
import fc from 'fast-check'

const capital = (word) => word[0].toUpperCase() + word.slice(1)
const STYLES = [
  ([first, second]) => first + capital(second),
  (words) => words.map(capital).join(''),
  (words) => words.join('_'),
  (words) => words.join('-'),
  (words) => words.join('_').toUpperCase(),
]

const text = { type: 'string' }
const object = (properties) => ({ type: 'object', properties })
const list = (items) => ({ type: 'array', items })
const note = { note: text }

/** How a field lies in a value. `declare` gives the schema around it, and `wrap` the value around it. */
const NESTINGS = {
  top: { declare: (fields) => object(fields), wrap: (fields) => fields },
  nested: {
    declare: (fields) => object({ data: object({ attributes: object(fields) }) }),
    wrap: (fields) => ({ data: { attributes: fields } }),
  },
  bulk: { declare: (fields) => list(object(fields)), wrap: (fields) => [{ note: 'a' }, fields] },
  'wrapped bulk': {
    declare: (fields) => object({ records: list({ allOf: [object(fields)] }) }),
    wrap: (fields) => ({ records: [fields] }),
  },
  'free-form': { declare: () => ({ type: 'object' }), wrap: (fields) => ({ any: [fields] }), isUndeclared: true },
  map: {
    declare: (fields) => ({ type: 'object', additionalProperties: object(fields) }),
    wrap: (fields) => ({ first: fields }),
    isUndeclared: true,
  },
}

const parameter = (place, spell) => (name, type) => ({
  parameters: [{ name: spell(name), in: place, required: place === 'path', schema: type }],
  give: (given, value) => ({ [spell(given)]: value }),
})
const body = (mediaType) => (name, type, nesting) => ({
  content: { [mediaType]: { schema: nesting.declare({ ...note, [name]: type }) } },
  give: (given, value) => ({ body: nesting.wrap({ note: 'a', [given]: value }) }),
  isUndeclared: nesting.isUndeclared,
})
const jsonText = (nesting, given, value) => JSON.stringify(nesting.wrap({ note: 'a', [given]: value }))

/** `give(name, value)` makes the arguments that set the field there. An undefined value leaves it out. */
const PLACES = {
  query: parameter('query', (name) => name),
  path: parameter('path', (name) => name),
  header: parameter('header', (name) => `X-${name}`),
  cookie: parameter('cookie', (name) => name),
  brackets: parameter('query', (name) => `filter[${name}]`),
  dots: parameter('query', (name) => `filter.${name}`),
  deepObject: (name, type) => ({
    parameters: [{ name: 'filter', in: 'query', style: 'deepObject', schema: object({ ...note, [name]: type }) }],
    give: (given, value) => ({ filter: { note: 'a', [given]: value } }),
  }),
  'JSON parameter': (name, type, nesting) => ({
    parameters: [
      {
        name: 'where',
        in: 'query',
        content: { 'application/json': { schema: nesting.declare({ ...note, [name]: type }) } },
      },
    ],
    give: (given, value) => ({ where: nesting.wrap({ note: 'a', [given]: value }) }),
    isUndeclared: nesting.isUndeclared,
  }),
  'JSON in a text parameter': (_name, _type, nesting) => ({
    parameters: [{ name: 'where', in: 'query', schema: text }],
    give: (given, value) => ({ where: jsonText(nesting, given, value) }),
    isUndeclared: true,
  }),
  JSON: body('application/json'),
  'vendor JSON': body('application/vnd.api+json'),
  'merge patch': body('application/merge-patch+json'),
  form: (name, type) => body('application/x-www-form-urlencoded')(name, type, NESTINGS.top),
  multipart: (name, type) => body('multipart/form-data')(name, type, NESTINGS.top),
  'JSON part': (name, type, nesting) => ({
    content: {
      'multipart/form-data': {
        schema: object({ meta: nesting.declare({ ...note, [name]: type }) }),
        encoding: { meta: { contentType: 'application/json' } },
      },
    },
    give: (given, value) => ({ body: { meta: nesting.wrap({ note: 'a', [given]: value }) } }),
    isUndeclared: nesting.isUndeclared,
  }),
  'JSON in a text part': (_name, _type, nesting) => ({
    content: { 'multipart/form-data': { schema: object({ meta: text }) } },
    give: (given, value) => ({ body: { meta: jsonText(nesting, given, value) } }),
    isUndeclared: true,
  }),
  'JSON Patch': () => ({
    content: { 'application/json-patch+json': { schema: list(object({ op: text, path: text, value: {} })) } },
    give: (given, value) => ({ body: [{ op: 'replace', path: value ? `/${given}` : '/note', value: value ?? 'a' }] }),
    isUndeclared: true,
  }),
  XML: () => ({
    content: { 'application/xml': { schema: text } },
    give: (given, value) => ({ body: `<a>${value ? `<${given}>${value}</${given}>` : ''}</a>` }),
    isUndeclared: true,
  }),
}

/** It records its command line and its input, and prints the reply. */
const PROGRAM = `import fs from 'node:fs'
fs.appendFileSync(process.env.RECORD, JSON.stringify([process.argv.slice(2), fs.readFileSync(0, 'utf8')]) + '\\n')
process.stdout.write(fs.readFileSync(process.env.REPLY))`

const COMMANDS = {
  flag: (name, type) => ({
    args: [{ name, flag: `--${name}`, ...type }],
    give: (given, value) => ({ [given]: value }),
  }),
  positional: (name, type) => ({
    args: [{ name, position: 0, ...type }],
    give: (given, value) => ({ [given]: value }),
  }),
  stdin: (_name, _type, nesting) => ({
    args: [{ name: 'data', type: 'any' }],
    stdin: '$input.data',
    give: (given, value) => ({ data: nesting.wrap({ note: 'a', [given]: value }) }),
    isUndeclared: true,
  }),
}

/** How a reply holds a field. */
const REPLIES = {
  'application/json': (nesting, name, value) => JSON.stringify(nesting.wrap({ note: 'a', [name]: value })),
  'application/x-ndjson': (_nesting, name, value) => `${JSON.stringify({ [name]: value })}\n{"note":"a"}\n`,
  'text/csv': (_nesting, name, value) => `note,${name}\na,${value}\n`,
  'application/xml': (_nesting, name, value) => `<a><${name}>${value}</${name}></a>`,
}

const keyOf = (table) => fc.constantFrom(...Object.keys(table))
const spelling = fc.nat(STYLES.length - 1)

export const scenarios = fc.record({
  words: fc.constantFrom(['tenant', 'id'], ['credit', 'limit'], ['org', 'key']),
  inRule: spelling,
  // Null: as in the rule.
  inDocument: fc.option(spelling, { freq: 3 }),
  inCall: spelling,
  nesting: keyOf(NESTINGS),
  method: fc.constantFrom('post', 'put', 'patch'),
  caller: fc.constantFrom('direct', 'workflow', 'saved script', 'script'),
  validate: fc.constantFrom('strict', 'off'),
  replyType: fc.oneof(fc.constant('application/json'), keyOf(REPLIES)),
})

export const ALL_PLACES = [...Object.keys(PLACES), ...Object.keys(COMMANDS)]

/** A project with the drawn tool, `subject`, and an operation that has the field as the rule spells it. */
export function projectOf(scenario, { type, secret, env }) {
  const [inRule, name, inCall] = [scenario.inRule, scenario.inDocument ?? scenario.inRule, scenario.inCall].map((at) =>
    STYLES[at](scenario.words),
  )
  const nesting = NESTINGS[scenario.nesting]
  const isCommand = scenario.place in COMMANDS
  const { give, isUndeclared = false, ...drawn } = (isCommand ? COMMANDS : PLACES)[scenario.place](name, type, nesting)
  const answers = (mediaType, schema) => ({ 200: { description: 'ok', content: { [mediaType]: { schema } } } })
  const anchor = {
    operationId: 'anchor',
    parameters: [{ name: inRule, in: 'query', schema: type }],
    responses: answers('application/json', object({ [inRule]: text })),
  }
  const subject = {
    operationId: 'subject',
    parameters: drawn.parameters,
    requestBody: drawn.content && { content: drawn.content },
    responses: answers(scenario.replyType, /csv|xml/.test(scenario.replyType) ? text : {}),
  }
  const route = scenario.place === 'path' ? `/things/{${name}}` : '/things'
  const output = scenario.replyType === 'application/json' ? 'json' : 'text'
  const command = { name: 'subject', command: process.execPath, subcommand: [env.PROGRAM], output, env, ...drawn }
  return {
    inRule,
    isUndeclared,
    program: PROGRAM,
    reply: REPLIES[scenario.replyType](nesting, name, secret),
    paths: { '/anchor': { get: anchor }, ...(!isCommand && { [route]: { [scenario.method]: subject } }) },
    commands: isCommand ? [command] : [],
    /** By the document's spelling, by another, and with the field left out. */
    calls: (value) =>
      [give(name, value), give(inCall, value), give(name, undefined)].map((each) => JSON.parse(JSON.stringify(each))),
  }
}

/** A workflow's step that gives these arguments to `subject`. */
export function stepOf({ paths, commands }, { body, ...args }) {
  if (commands.length > 0) return { name: 'a', cli: 'subject', inputs: { args } }
  const [{ in: place } = {}] = Object.values(Object.values(paths)[1])[0].parameters ?? []
  const map = { path: 'path_params', header: 'headers', cookie: 'cookies' }[place] ?? 'query'
  return { name: 'a', endpoint: 'subject', inputs: { [map]: args, body } }
}
