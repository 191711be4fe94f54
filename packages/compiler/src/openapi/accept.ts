// Which media types a call asks for, and which others it may choose.
import { ACCEPT_ARG, type Endpoint, isFile, type Response, withJsonFallback } from '@x-cli/ir'
import { type DocNode, fieldsOf } from '../load/doc-node.js'
import { contentOf, swaggerTypes } from './content.js'
import { essenceOf, isJson, isOpen, JSON_TYPE } from './media-types.js'
import type { Reader } from './reader.js'
import { type ListedResponse, successesOf } from './responses.js'

const JSON_FIRST = `${JSON_TYPE}, */*;q=0.8`
/** Successes that are no download. Rails takes a list that ends in a wildcard for a browser's, so these ask for JSON alone. */
const WRITE_STATUSES = [201, 202, 204, 205]
/** Other ways to write the value that JSON holds. */
const SAME_DATA = /(json|xml|ya?ml|protobuf|msgpack|cbor|urlencoded)$|^text\/plain$/
/** Of these a backend has only the one that it stores. */
const AS_STORED = /^(image|audio|video)\/|octet-stream$/

/** For an endpoint whose responses are read, in the order of `listed`. */
export function readFormats(
  endpoint: Endpoint,
  operation: DocNode,
  listed: ListedResponse[],
  reader: Reader,
): Pick<Endpoint, 'accept' | 'formats'> {
  const produces = swaggerTypes(operation, 'produces', reader)
  const successes = successesOf(listed).map((success) => ({
    chosen: endpoint.responses[listed.indexOf(success)] as Response,
    content: contentOf(success.node, reader),
  }))
  const types = successes.flatMap(({ chosen: { content_type }, content }) => {
    if (content_type && isJson(content_type)) return content_type
    // Swagger names its types for the whole operation, also where no response has a schema.
    if (!content_type) return produces[0] && isJson(produces[0]) ? produces[0] : produces
    // Among images or archives the backend has only the one that it stores.
    return [content_type, ...content.map(({ type }) => type), ...produces]
  })
  const accept = (types.every((type) => type === '*/*') && unstatedAccept(endpoint)) || [...new Set(types)].join(', ')

  const others = successes.flatMap(({ content: [first, ...rest] }) => {
    const schemaText = (node?: DocNode): string => JSON.stringify(node && fieldsOf(node).schema)
    return rest.filter(({ type, node }) => !isSameData(type) || schemaText(node) !== schemaText(first?.node))
  })
  // What a whole document produces says little of one operation.
  const ownTypes = fieldsOf(operation).produces ? produces.filter((type) => !isSameData(type)) : []
  const choices = [types[0] ?? '', ...others.map(({ type }) => type), ...ownTypes]
  const formats = [...new Set(choices)].filter((type) => type !== '' && !type.includes('*'))
  const isRange = types[0]?.includes('*') ?? false
  const hasChoice = formats.length > (isRange ? 0 : 1) && !formats.every((type) => AS_STORED.test(type))
  const isFree = !endpoint.params.some(({ arg }) => arg === ACCEPT_ARG)
  return { ...(accept && { accept: withJsonFallback(accept) }), ...(hasChoice && isFree && { formats }) }
}

const isSameData = (type: string): boolean => SAME_DATA.test(essenceOf(type))

/** Laravel and Rails send a caller that does not ask for JSON to a page, so that a refusal would look like a success. */
function unstatedAccept({ responses, request_body }: Endpoint): string | undefined {
  const successes = successesOf(responses)
  if (successes.some(({ schema }) => schema && (isFile(schema) || schema.type === 'string'))) return undefined
  const isWrite = successes.length > 0 && successes.every(({ status }) => WRITE_STATUSES.includes(status))
  const speaksJson = [...responses, request_body].some(
    (part) => part?.content_type && (isJson(part.content_type) || (isOpen(part.content_type) && part.schema)),
  )
  if (!speaksJson) return isWrite ? JSON_FIRST : undefined
  const ofErrors = responses.flatMap(({ content_type: type }) => (type && isJson(type) && !isOpen(type) ? type : []))
  return [...new Set([JSON_TYPE, ...ofErrors, ...(isWrite ? [] : ['*/*;q=0.8'])])].join(', ')
}
