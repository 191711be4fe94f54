import type { Endpoint, Ir, Param, Schema, Schemas, Tool } from '@x-cli/ir'
import { isReadOnly, kindTraits, resolve } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

/** What is searched of a tool. */
export interface Texts {
  /** The owner's own words for it. */
  keywords: string
  title: string
  path: string
  /** Its `operationId` and tags. */
  names: string
  about: string
  /** The names and listed values of its arguments: people ask to close something, which only a field mentions. */
  inputs: string
  /** How the descriptions of its arguments begin. */
  inputDocs: string
  /** The names of its reply's fields. */
  outputs: string
}

const MAX_CHARS = { title: 160, about: 400, fields: 600, inputDoc: 100 }
const MAX_ENUM_VALUES = 12
const MAX_INPUT_DOCS = 30
const MAX_DEPTH = 2
const SENTENCE_END = /\.(?: (?=[A-Z])|\n)|\n\n|。/
const PAGING = /page|limit|offset/i
const MARKUP = /\]\([^)]*\)?|https?:\S+|<\/?\w+>/g
const PLACEHOLDER_OR_PREFIX = /\{[^{}]*\}|\/(?:api|v\d+)(?=\/)|\.json$/g

export function textsOf({ schemas }: Ir, tool: Tool): Texts {
  const keywords = tool.rules?.keywords?.join(' ') ?? ''
  const description = (tool.description ?? '').slice(0, MAX_CHARS.about).replace(MARKUP, ' ').trim()
  const fieldsOf = fieldsIn(schemas)
  const { request, parts } = kindTraits(tool)
  const name = tool.operation_id ?? ''
  // A summary's later sentences are remarks, which would water down the words that say what the tool does.
  const title = firstSentence(tool.summary || description || name)
  const reply = isReadOnly(tool) && tool.output
  return {
    keywords,
    title,
    path: request?.path.replace(PLACEHOLDER_OR_PREFIX, '') ?? tool.id,
    names: [name, ...(tool.tags ?? []), ...parts].join(' '),
    about: tool.summary ? `${tool.summary.slice(title.length)} ${description}` : description.slice(title.length),
    inputs: request ? inputsOf(request, schemas) : fieldsOf(tool.input),
    inputDocs: request ? inputDocsOf(request, schemas) : '',
    outputs: reply ? fieldsOf(reply) : '',
  }
}

function firstSentence(text: string): string {
  const end = text.search(SENTENCE_END)
  return text.slice(0, end < 0 ? MAX_CHARS.title : Math.min(end, MAX_CHARS.title))
}

const valuesOf = (schema: Schema): string => schema.enum?.slice(0, MAX_ENUM_VALUES).join(' ') ?? ''

/** The ids in a path and the paging are much the same everywhere, and say nothing of the task. */
const isTaskParam = ({ location, name }: Param): boolean => location === 'query' && !PAGING.test(name)

function inputsOf({ params, request_body }: Endpoint, schemas: Schemas): string {
  let text = request_body ? fieldsIn(schemas)(request_body.schema) : ''
  for (const param of params) {
    if (isTaskParam(param)) text += ` ${param.name}`
    if (param.schema.enum) text += ` ${valuesOf(param.schema)}`
  }
  return text
}

function inputDocsOf({ params, request_body }: Endpoint, schemas: Schemas): string {
  const fields = Object.values((request_body && resolve(request_body.schema, schemas).properties) ?? {})
  let text = ''
  for (const { description } of [...params.filter(isTaskParam), ...fields].slice(0, MAX_INPUT_DOCS)) {
    if (description) text += ` ${description.slice(0, MAX_CHARS.inputDoc)}`
  }
  return text
}

/** The names and listed values of a schema's fields, through lists and unions. */
const fieldsIn = memoize((schemas: Schemas) => {
  function read(part: Schema, depth: number): string {
    const { properties = {}, items, allOf, oneOf, anyOf } = resolve(part, schemas)
    let text = Object.keys(properties).join(' ')
    for (const field of Object.values(properties)) if (field.enum) text += ` ${valuesOf(field)}`
    for (const inner of (depth < MAX_DEPTH && (items ? [items] : (allOf ?? oneOf ?? anyOf))) || []) {
      if (text.length < MAX_CHARS.fields) text += ` ${read(inner, depth + 1)}`
    }
    return text
  }
  const ofResolved = memoize((schema: Schema) => read(schema, 0).slice(0, MAX_CHARS.fields))
  return (schema: Schema): string => ofResolved(resolve(schema.items ?? schema, schemas))
})
