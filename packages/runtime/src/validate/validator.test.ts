import { refTo } from '@x-cli/ir'
import { describe, expect, test, vi } from 'vitest'
import { validatorFor } from '../../../../test/support/validator.js'

const ref = (name) => ({ $ref: refTo(name) })
const [string, integer, boolean] = ['string', 'integer', 'boolean'].map((type) => ({ type }))
const object = (properties, required = [], rest = {}) => ({ type: 'object', properties, required, ...rest })
const list = (items, rest) => ({ type: 'array', items, ...rest })
const file = { type: 'string', format: 'binary' }
const closed = { additionalProperties: false }

const sealed = { unevaluatedProperties: { not: {} } }

const param = (name, schema, rest) => ({ name, arg: name, location: 'query', required: false, schema, ...rest })
const endpoint = (params, request_body = null) => ({
  kind: 'endpoint',
  short_name: 't',
  method: 'POST',
  effect: 'read',
  params,
  request_body,
})
const taking = (schema, content_type = 'application/json') => endpoint([], { required: true, content_type, schema })
const validatorOf = (schemas = {}, mode = 'strict') => validatorFor({ schemas }, mode)

const bodyFor = async (schema, body, schemas, type) =>
  (await validatorOf(schemas).arguments(taking(schema, type), { body })).body
const refusalOf = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => (error.code === 'INVALID_ARGUMENTS' ? error.message.replace('Invalid arguments for t: ', '') : error),
  )

const uuid = '0b9e7c1a-52d4-4f6e-9a38-7c1d2e3f4a5b'
const road = object({ via: { const: 'road' }, plate: string }, ['via', 'plate'])
const rail = object({ via: { enum: ['rail'] }, wagon: integer, note: string }, ['via', 'wagon'])

describe('repairs', () => {
  test.each([
    ['a JSON string', object({ a: list(object({ b: integer })) }), '{"a":["{\\"b\\":\\"5\\"}"]}', { a: [{ b: 5 }] }],
    ['text for scalars', list({ type: ['boolean', 'number'] }), ['True', '-1.5', '7'], [true, -1.5, 7]],
    [
      'digits',
      list(integer, { uniqueItems: true }),
      ['9007199254740993', 9007199254740992n],
      [9007199254740993n, 9007199254740992n],
    ],
    ['a map', { additionalProperties: integer }, { a: '1' }, { a: 1 }],
    ['text for an enum', { enum: [1, 2] }, '2', 2],
    ['beside a string enum', list({ anyOf: [{ enum: ['all'] }, integer] }), ['all', '5'], ['all', 5]],
    ['nothing where a string fits', { anyOf: [integer, object({}), string] }, '{}', '{}'],
    ['null for not given', object({ a: string, b: { type: ['string', 'null'] } }), { a: null, b: null }, { b: null }],
    [
      'the branch that is meant',
      list({ oneOf: [road, rail] }),
      [{ via: 'rail', wagon: '3', note: null }],
      [{ via: 'rail', wagon: 3 }],
    ],
  ])('%s', async (_name, schema, given, mended) => {
    const before = structuredClone(given)
    expect(await bodyFor(schema, given)).toStrictEqual(mended)
    expect(given).toStrictEqual(before)
  })

  test('but keeps the nulls of a merge patch', async () => {
    const schema = object({ a: string, b: object({ c: string, d: integer }) })
    const patch = await bodyFor(schema, { a: null, b: { c: null, d: '1' } }, {}, 'application/merge-patch+json')
    expect(patch).toEqual({ a: null, b: { c: null, d: 1 } })
  })

  test('parameters, and inserts no default', async () => {
    const params = [param('id', string), param('ids', list(integer), { explode: false }), param('tag', list(string))]
    const tool = endpoint([...params, param('n', { ...integer, default: 1 }), param('m', integer)], {
      schema: { properties: {} },
      content_type: 'application/json',
    })
    const args = await validatorOf().arguments(tool, { id: 7, ids: '1,2', tag: 'a', m: null, body: null })
    expect(args).toStrictEqual({ id: '7', ids: [1, 2], tag: ['a'] })
  })
})

describe('accepts', () => {
  test('null for a required parameter that allows it, and an empty body where there is none', async () => {
    const tool = (type) => endpoint([param('a', { type }, { required: true })])
    expect(await validatorOf().arguments(tool(['string', 'null']), { a: null, body: {} })).toEqual({ a: null })
    expect(await refusalOf(validatorOf().arguments(tool('string'), { a: null }))).toBe('a is required: string.')
  })

  const schemas = {
    Base: object({ id: { ...string, readOnly: true }, a: string }, [], closed),
    Pet: { ...object({ name: string }, ['name']), oneOf: [ref('Cat'), ref('Dog')] },
    Cat: { allOf: [ref('Pet'), object({ lives: integer }, ['lives'])] },
    Dog: { allOf: [ref('Pet'), object({ bark: boolean }, ['bark'])] },
    Self: ref('Self'),
  }

  test.each([
    ['overlapping branches', { oneOf: [object({ a: string }), object({ b: string })] }, { a: 'x' }],
    ['no readOnly field that another part requires', { allOf: [ref('Base'), { required: ['id'] }] }, {}],
    ['the field of a child of a closed parent', { allOf: [ref('Base'), object({ b: string })] }, { a: 'x', b: 'y' }],
    ['a parent that lists its children', ref('Pet'), { name: 'x', bark: true }],
    ['a schema that is itself', ref('Self'), 1],
    ['a decimal multiple', { multipleOf: 0.01 }, 19.99],
    ['a large decimal multiple', { multipleOf: 0.01 }, 150000000.17],
    ['a big multiple, by all its digits', { multipleOf: 3 }, 9007199254740993n],
    ['a big integer that rounds to its bound', { exclusiveMaximum: 2 ** 63 }, 2n ** 63n - 1n],
    ['no item, where minContains is 0', { contains: { const: 1 }, minContains: 0 }, []],
    ['the fields of its parts, where it is sealed', { allOf: [ref('Pet')], ...sealed }, { name: 'x', bark: true }],
    [
      'overlapping branches, where it is sealed',
      { oneOf: [object({ a: {} }), object({ a: {}, b: {} })], ...sealed },
      { a: 1, b: 1 },
    ],
    ['under not, an absent readOnly field', { not: { allOf: [ref('Base')], required: ['id'] } }, {}],
    ['under not, overlapping branches', { not: { oneOf: [integer, { minimum: 0 }] } }, 1],
    ['under not, text of an unchecked format', { not: { format: 'email' } }, 'ada'],
    ['under not, a letter that \\w may lack', { not: { pattern: '^\\w+$' } }, 'é'],
    ['under not, a pattern that takes too long', { not: { pattern: '^(?=a)(a+)+$' } }, `${'a'.repeat(60)}!`],
    ['either outcome of a doubtful if', { if: { format: 'email' }, else: { maxLength: 1 } }, 'ada@example.com'],
    ['a name that only an allowance would bind', { patternProperties: { '^\\w+$': integer } }, { é: 'x' }],
    ['null that a nullable enum forgot', { type: ['string', 'null'], enum: ['a'] }, null],
    ['no field named as a built-in', object({ constructor: string, toString: string }), {}],
    ['files', object({ a: list(file) }), { a: [{ $file: 'x' }, { $base64: '', filename: 'y' }] }],
  ])('%s', async (_name, schema, body) => {
    expect(await bodyFor(schema, body, schemas)).toEqual(body)
  })

  test.each([
    ['date', ['2024-02-29', '2024-2-9', '20240229', '29/02/24', '2024年2月29日', '0000-00-00', '', 'gte.2024-02-29']],
    [
      'date-time',
      ['2024-02-29 10:00', '2024-02-29t10:00:00z', '2024-02-29', '1709200800', 'Thu, 29 Feb 2024 10:00:00 GMT'],
    ],
    ['uuid', [uuid.toUpperCase(), uuid.replaceAll('-', ''), `{${uuid}}`, `urn:uuid:${uuid}`, `eq.${uuid}`, 'is.null']],
  ])('a %s as backends spell it', async (format, texts) => {
    expect(await bodyFor(list({ ...string, format }), texts)).toEqual(texts)
  })

  test.each([{ pattern: '^me$' }, { enum: ['me'] }, { examples: ['usr_1'] }, { default: 'me' }])(
    'text of another format where the schema also says %j',
    async (rest) => expect(await bodyFor({ format: 'uuid', ...rest }, 'me')).toBe('me'),
  )

  test('a child only with the fields of its parent', async () => {
    expect(await refusalOf(bodyFor(ref('Cat'), { lives: 9 }, schemas))).toBe('body.name is required: string.')
  })

  test('a ready body that is not JSON', async () => {
    expect(await bodyFor(object({}), '<a/>', {}, 'application/xml')).toBe('<a/>')
    expect(await bodyFor(string, { $file: 'a.csv' }, {}, 'text/csv')).toEqual({ $file: 'a.csv' })
  })

  test('text as the content of a multipart file, unless it is a path', async () => {
    const upload = (f) => bodyFor(object({ f: file }), { f }, {}, 'multipart/form-data')
    expect(await upload('a,b\n')).toEqual({ f: { $base64: btoa('a,b\n'), filename: 'f' } })
    expect(await refusalOf(upload('./report.pdf'))).toContain('body.f must be a file: {"$file": path}')
  })
})

describe('refuses', () => {
  test.each([
    [object({ name: string }, ['name']), { Name: 'x' }, 'body.name is required: string. You sent "Name".'],
    [object({ name: string }, ['name']), { name: null }, 'body.name must be a string, not null.'],
    [object({ name: string }, [], closed), { nmae: 1 }, 'body.nmae is not a known field. Did you mean "name"?'],
    [object({ 'a/b': list(integer) }), { 'a/b': [1, 1.5] }, 'body["a/b"][1] must be an integer, not a fraction.'],
    [{ ...string, enum: ['open', 'shut'] }, 'OPEN', 'body must be one of "open", "shut". Did you mean "open"?'],
    [
      object({ n: { ...integer, maximum: 9 }, s: { minLength: 2 } }),
      { n: '10', s: '' },
      'body.n must be at most 9. body.s must have at least 2 characters.',
    ],
    [object({}), '{"a":', 'body must be an object, not a string (nor is the string valid JSON for one).'],
    [string, 5, 'body must be a string, not an integer.'],
    [list(object({}), { uniqueItems: true }), [{ a: 1 }, { a: 1 }], 'body must not hold the same item twice.'],
    [{ oneOf: [road, rail] }, { via: 'rail', plate: 'x' }, 'body.wagon is required: number.'],
    [{ oneOf: [road, rail] }, { via: 'sea' }, 'body.via must be one of "road", "rail".'],
    [
      { anyOf: [string, list(string), { type: 'null' }] },
      1,
      'body must be a string or an array or null, not an integer.',
    ],
    [{ anyOf: [string, list(string)] }, [1], 'body[0] must be a string, not an integer.'],
    [{ oneOf: [{ required: ['a'] }, { required: ['b', 'c'] }] }, {}, 'body needs "a", or else "b" and "c".'],
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    [{ if: { required: ['a'] }, then: { required: ['b'] } }, { a: 1 }, 'body.b is required.'],
    [
      { propertyNames: { anyOf: [{ maxLength: 1 }] } },
      { ab: 1 },
      'body.ab is not an allowed name; names must fit {"anyOf":[{"maxLength":1}]}.',
    ],
    [{ contains: { const: 1 } }, [2, 3], 'body must hold an item that fits {"const":1}.'],
    [{ contains: { const: 1 }, minContains: 2 }, [1], 'body must hold at least 2 items that fit {"const":1}.'],
    [{ contains: { const: 1 }, maxContains: 1 }, [1, 1], 'body must hold at most 1 item like {"const":1}.'],
    [
      { uniqueItems: true },
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      'body must not hold the same item twice.',
    ],
    [{ multipleOf: 0.01 }, 19.990000001, 'body must be a multiple of 0.01.'],
    [{ dependentSchemas: { card: object({ cvc: string }, ['cvc']) } }, { card: 1 }, 'body.cvc is required: string.'],
    [
      { allOf: [object({ name: string })], ...sealed },
      { nmae: 1 },
      'body.nmae is not a known field. Did you mean "name"?',
    ],
    [
      { oneOf: [road, rail], ...sealed },
      { via: 'road', plate: 'x', wagon: 1 },
      'body.wagon does not go with the other fields.',
    ],
    [{ allOf: [{ prefixItems: [{}] }], unevaluatedItems: { not: {} } }, [1, 2], 'body[1] is not allowed.'],
    [{ format: 'date' }, 'next tuesday', 'body must be a real date, written as YYYY-MM-DD.'],
    [{ format: 'date' }, '2023-02-29', 'body must be a real date, written as YYYY-MM-DD.'],
    [
      { format: 'date-time' },
      '2024-13-01T10:00:00Z',
      'body must be a real date and time, written as YYYY-MM-DDThh:mm:ssZ.',
    ],
    [{ format: 'uuid' }, 'Ada', 'body must be a UUID, which has 32 hexadecimal digits.'],
    [{ format: 'uuid' }, uuid.slice(0, -1), 'body must be a UUID, which has 32 hexadecimal digits.'],
    [{ not: object({}, ['a']) }, { a: 1 }, 'body must not fit {"type":"object","properties":{},"required":["a"]}.'],
    [file, { path: 'x' }, 'body must be a file: {"$file": path} or {"$base64": data, "filename": name}.'],
  ])('%j given %j', async (schema, body, message) => {
    expect(await refusalOf(bodyFor(schema, body))).toBe(message)
  })

  test('as duplicates only the items that hold the same file', async () => {
    const [one, other] = [{ file: new Blob(['a']) }, { file: new Blob(['b']) }]
    expect(await bodyFor({ uniqueItems: true }, [one, other])).toEqual([one, other])
    expect(await refusalOf(bodyFor({ uniqueItems: true }, [one, { ...one }]))).toContain('the same item twice')
  })

  test('big integers by all their digits', async () => {
    expect(await refusalOf(bodyFor({ multipleOf: 2 }, 9007199254740993n))).toBe('body must be a multiple of 2.')
    expect(await refusalOf(bodyFor({ uniqueItems: true }, [2n ** 60n, 2n ** 60n]))).toContain('the same item twice')
  })

  test('unknown names in every mode, and says where they belong', async () => {
    const tool = {
      ...taking(object({ title: string })),
      params: [param('limit', integer), param('a[b]', string, { arg: 'a_b' })],
    }
    const refusal = await refusalOf(
      validatorOf({}, 'off').arguments(tool, { limt: 1, title: '', 'a[b]': '', zzz: 1, body: {} }),
    )
    expect(refusal.split(/(?<=[.?]) (?=")/)).toEqual([
      '"limt" is not an argument. Did you mean "limit"?',
      '"title" is not an argument. Put it inside "body".',
      '"a[b]" is not an argument. Did you mean "a_b"?',
      '"zzz" is not an argument. The arguments are "limit", "a_b", "body".',
    ])
  })

  test('without quoting a value', async () => {
    const schema = object({ a: { pattern: '^x' }, b: integer, c: { enum: ['y'] }, d: { maxLength: 1 } })
    const refusal = await refusalOf(bodyFor(schema, { a: 'hunter2', b: 'hunter2', c: 'hunter2', d: 'hunter2' }))
    expect(refusal.match(/body\.\w/g)).toHaveLength(4)
    expect(refusal).not.toContain('hunter2')
  })

  test('with a few of many errors', async () => {
    const refusal = await refusalOf(
      bodyFor(
        list(object({}, ['a'])),
        Array.from({ length: 20_000 }, () => ({})),
      ),
    )
    expect(refusal).toMatch(/^(body\[\d\]\.a is required\. ){6}There are more errors\.$/)
  })

  test('deep nesting, also inside a JSON string', async () => {
    const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`
    for (const body of [deep, JSON.parse(deep)]) {
      expect(await refusalOf(bodyFor(list({}), body))).toBe('An argument is nested more than 100 levels deep.')
    }
  })
})

describe('ends on', () => {
  test('schemas that fan out over one value', async () => {
    const levels = Array.from({ length: 40 }, (_, n) => [
      `L${n}`,
      { [n % 2 ? 'allOf' : 'anyOf']: [ref(`L${n + 1}`), ref(`L${n + 1}`)] },
    ])
    const schemas = { ...Object.fromEntries(levels), L40: object({ a: integer }) }
    expect(await bodyFor(ref('L0'), { a: '1' }, schemas)).toEqual({ a: 1 })
    expect(await refusalOf(bodyFor(ref('L0'), { a: 'x' }, schemas))).toBe('body.a must be an integer, not a string.')
  })

  test('a deep value in a recursive union', async () => {
    const schemas = {
      Node: { oneOf: ['a', 'b', 'c'].map((tag) => object({ tag: { const: tag }, in: ref('Node'), n: integer })) },
    }
    const nest = (n) => Array.from({ length: 90 }).reduce((inner) => ({ tag: 'c', in: inner }), { n })
    expect(await bodyFor(ref('Node'), nest('1'), schemas)).toEqual(nest(1))
    expect(await refusalOf(bodyFor(ref('Node'), nest('x'), schemas))).toContain('must be an integer')
  })

  test.each(['^(a+)+$', '^(a|a)*$', `^${'a?'.repeat(40)}a{40}$`, '^a*a*a*a*a*a*a*a*a*a*a*a*$'])(
    'the pattern %s',
    async (pattern) => {
      expect(await bodyFor({ pattern }, 'a'.repeat(60))).toHaveLength(60)
      expect(await refusalOf(bodyFor({ pattern }, `${'a'.repeat(60)}!`))).toContain('must match the pattern')
    },
  )

  test('a pattern that needs backtracking, by leaving it to the backend', async () => {
    const schema = { pattern: '^(?=a)(a+)+$' }
    expect(await refusalOf(bodyFor(schema, 'b'))).toContain('must match the pattern')
    expect(await bodyFor(schema, `${'a'.repeat(60)}!`)).toHaveLength(61)
  })
})

describe('a call by location', () => {
  const tool = endpoint([
    param('id', integer, { location: 'path', required: true }),
    param('X-N', integer, { location: 'header' }),
  ])

  test('converts text, keeps what is undeclared, and drops an empty body', async () => {
    const parts = await validatorOf().parts(tool, {
      path: { id: '1' },
      query: { q: 'x' },
      headers: { 'x-n': '2', y: 'z' },
      body: {},
    })
    expect(parts).toEqual({ path: { id: 1 }, query: { q: 'x' }, headers: { 'X-N': 2, y: 'z' } })
  })

  test.each([
    [{ body: { a: 1 } }, 'path_params.id is required: number. The operation takes no body.'],
    [{ query: 'a=1' }, 'query must be an object of names and values.'],
  ])('refuses %j', async (parts, message) => {
    expect(await refusalOf(validatorOf().parts(tool, parts))).toBe(message)
  })
})

test('warn logs and off is silent, but neither relaxes a CLI tool', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  const tool = taking(object({ a: integer }))
  expect(await validatorOf({}, 'off').arguments(tool, { body: '{"a":"1"}' })).toEqual({ body: { a: '1' } })
  expect(await validatorOf({}, 'warn').arguments(tool, { body: { a: 'x' } })).toEqual({ body: { a: 'x' } })
  expect(log.mock.calls).toEqual([[expect.stringContaining('body.a must be an integer')]])
  log.mockRestore()
  const command = { kind: 'cli', short_name: 't', input: object({ a: { enum: ['x'] } }) }
  expect(await refusalOf(validatorOf({}, 'off').arguments(command, { a: 'y' }))).toBe('a must be "x".')
})

test('a oneOf of bare required lists takes one of them, and not two', async () => {
  const either = (...lists) => ({ oneOf: lists.map((required) => ({ required })) })
  const verdict = (schema, body) => refusalOf(bodyFor(schema, body))
  expect(await verdict(either(['a'], ['b']), { a: 1, b: 2 })).toBe('body takes "a", or else "b", but not together.')
  expect(await verdict(either(['a'], ['b']), { a: 1, b: null })).toBe('accepted')
  expect(await verdict(either(['a'], ['a', 'b']), { a: 1, b: 2 })).toBe('accepted')
})

test('a path is not sent as the content of a file', async () => {
  const verdict = (body) => refusalOf(bodyFor(file, body, {}, 'application/octet-stream'))
  expect(await verdict('./report.pdf')).toContain('body must be a file: {"$file": path}')
  expect(await verdict('Dear Ada,')).toBe('accepted')
})

test('numbers with commas between them are a list, also where it is exploded', async () => {
  const check = (items) => validatorOf().arguments(endpoint([param('ids', list(items))]), { ids: '1,2' })
  expect(await check(integer)).toEqual({ ids: [1, 2] })
  expect(await refusalOf(check(string))).toBe('ids must be an array, not a string.')
})

test.each([file, list(file)])('a path is not sent for a file that may be null: %j', async (schema) => {
  const form = object({ f: { anyOf: [schema, { type: 'null' }] } })
  const f = schema === file ? '/tmp/a.pdf' : ['/tmp/a.pdf']
  expect(await refusalOf(bodyFor(form, { f }, {}, 'multipart/form-data'))).toContain('body.f must be a file')
})
