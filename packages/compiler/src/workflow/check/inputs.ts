import type { Endpoint, Param, Template, Tool } from '@x-cli/ir'
import { argumentLabel, declaredSchema } from '@x-cli/ir'
import { didYouMean, mapValues, own } from '@x-cli/util'
import { PART_OF } from '@x-cli/wire'
import { adviceOn } from '../../authored/fields-in-schema.js'
import { findOrigin } from '../../authored/values.js'
import { fitValue, type ValueTarget } from './values.js'

export type Context = Pick<ValueTarget, 'node' | 'types' | 'schemas'>

const NOUNS = {
  path: 'path parameter',
  query: 'query parameter',
  headers: 'header',
  cookies: 'cookie',
  variables: 'variable',
}

type Fields = Record<string, Template>

export function fitRequest(inputs: Fields, endpoint: Endpoint, context: Context): Fields {
  const fields: Fields = {}
  for (const part of ['path', 'query', 'headers', 'cookies', 'variables'] as const) {
    const given = inputs[part] ?? { fields: {} }
    const fitted = 'fields' in given ? { fields: fitParameters(given.fields, part, endpoint, context) } : given
    if (inputs[part]) fields[part] = fitted
  }
  const body = fitBody(inputs.body, endpoint, context)
  return body ? { ...fields, body } : fields
}

/** An `argument` reaches its program as text, and an `input` keeps its type. */
export function fitArguments(
  given: Fields,
  tool: Exclude<Tool, Endpoint>,
  noun: 'argument' | 'input',
  context: Context,
): Fields {
  const { properties, required = [] } = declaredSchema(tool)
  for (const name of required.filter((candidate) => !Object.hasOwn(given, candidate))) {
    context.node.warn(
      'missing-parameter',
      `"${tool.id}" requires the ${noun} "${name}", which this step does not give.`,
    )
  }
  return mapValues(given, (value, name) => {
    const schema = own(properties, name)
    if (schema) return fitValue(value, { ...context, schema, label: name, isText: noun === 'argument' })
    const place = findOrigin(value) ?? context.node
    place.key.error('unknown-input', `"${tool.id}" has no ${noun} "${name}".${adviceOn(name, Object.keys(properties))}`)
    return value
  })
}

function fitParameters(given: Fields, part: keyof typeof NOUNS, endpoint: Endpoint, context: Context): Fields {
  const fold = (name: string): string => (part === 'headers' ? name.toLowerCase() : name)
  const declared = endpoint.params.filter(({ location }) => PART_OF[location] === part)
  const givenNames = new Set(Object.keys(given).map(fold))
  for (const { name } of declared.filter((param) => param.required && !givenNames.has(fold(param.name)))) {
    context.node.warn(
      'missing-parameter',
      `${routeOf(endpoint)} requires the ${NOUNS[part]} "${name}", which this step does not give.`,
    )
  }
  return mapValues(given, (value, name) => {
    const param = declared.find((candidate) => fold(candidate.name) === fold(name))
    const fault = param ? undefined : describeUndeclared(name, part, declared, endpoint)
    if (fault) (findOrigin(value) ?? context.node).key.warn('unknown-parameter', fault)
    // A whole query may be given as text, and so may its fields.
    if (param?.location === 'querystring') return value
    const schema = param?.schema ?? { type: ['string', 'array', 'object'] }
    return fitValue(value, { ...context, schema, label: `The ${NOUNS[part]} ${name}`, isText: part !== 'variables' })
  })
}

/** Documents seldom declare every header and cookie, so these are doubted only where they resemble a declared one. */
function describeUndeclared(
  name: string,
  part: keyof typeof NOUNS,
  declared: Param[],
  endpoint: Endpoint,
): string | undefined {
  const names = declared.map((param) => param.name)
  const rule = (['fixed', 'hide'] as const).find((each) =>
    endpoint.rules?.[each]?.some((removed) => argumentLabel(removed) === name),
  )
  if (rule) return `The rule "${rule}" covers "${name}" of ${routeOf(endpoint)}, and binds steps too. Leave it out.`
  const elsewhere = endpoint.params.find((param) => param.name === name)
  const isLoose = part === 'headers' || part === 'cookies'
  const advice = elsewhere
    ? ` It is a ${NOUNS[PART_OF[elsewhere.location]]}.`
    : (isLoose ? didYouMean : adviceOn)(name, names)
  return isLoose && !advice ? undefined : `${routeOf(endpoint)} has no ${NOUNS[part]} "${name}".${advice}`
}

function fitBody(body: Template | undefined, endpoint: Endpoint, context: Context): Template | undefined {
  const declared = endpoint.request_body
  if (!body) {
    if (!declared?.required) return undefined
    return context.node.warn(
      'missing-parameter',
      `${routeOf(endpoint)} requires a body, which this step does not give.`,
    )
  }
  if (declared) {
    const isJson = /json/i.test(declared.content_type)
    const isSerialised = !isJson && ('text' in body || ('literal' in body && typeof body.literal === 'string'))
    return isSerialised
      ? body
      : fitValue(body, { ...context, schema: declared.schema, label: 'body', isText: !isJson, bodyOf: endpoint.method })
  }
  if ('fields' in body && Object.keys(body.fields).length === 0) return undefined
  const place = findOrigin(body) ?? context.node
  place.key.warn('unknown-parameter', `${routeOf(endpoint)} takes no body.`)
  return body
}

const routeOf = ({ method, path }: Endpoint): string => `${method} ${path}`
