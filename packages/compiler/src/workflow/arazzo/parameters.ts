import type { Endpoint, Template } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import { PART_OF } from '@x-cli/wire'
import type { SourceNode } from '../../authored/node.js'
import { located } from '../../authored/values.js'
import { FORM_TYPE } from '../../openapi/media-types.js'
import { dereference, readValue, refuse } from './expressions.js'
import { readPayload } from './payload.js'

interface Parameter {
  name: string
  location: keyof typeof PART_OF | undefined
  value: Template
  valueNode: SourceNode
  node: SourceNode
}

export function readParameters(list: SourceNode): Parameter[] {
  return list.items().flatMap((entry) => {
    const node = dereference(entry, 'parameters')
    if (!node?.hasShape('a parameter', ['name', 'in', 'value'])) return []
    const value = (entry.get('value').value === undefined ? node : entry).get('value')
    if (value.value === undefined) node.required('value')
    const name = node.required('name').text()
    const location = node.get('in').oneOf(['path', 'query', 'header', 'cookie', 'querystring'])
    return name ? [{ name, location, value: readValue(value), valueNode: value, node }] : []
  })
}

/** Sorts parameters into the parts of a request. A later one replaces an earlier one of its name and location. */
export function requestFields(parameters: Parameter[], endpoint: Endpoint | undefined): Record<string, Template> {
  const parts: Record<string, { fields: Record<string, Template> }> = {}
  for (const { name, location, value, node } of parameters.flatMap((one) => spreadQuery(one, endpoint))) {
    const place = location ?? endpoint?.params.find((param) => param.name === name)?.location
    if (!place) {
      if (endpoint && !node.get('in').isSet)
        node.error('missing-key', `Say with "in" where the parameter "${name}" goes.`)
      continue
    }
    const part = parts[PART_OF[place]] ?? { fields: {} }
    const sameHeader = Object.keys(part.fields).find(
      (key) => place === 'header' && key.toLowerCase() === name.toLowerCase(),
    )
    setOwn(part.fields, sameHeader ?? name, value)
    parts[PART_OF[place]] = part
  }
  return parts
}

/**
 * A `querystring` value is the text of the whole query. It is taken apart, so that an expression's `&` stays in its
 * value, and goes to the operation's own `querystring` parameter, or else to its query parameters.
 */
function spreadQuery(parameter: Parameter, endpoint: Endpoint | undefined): Parameter[] {
  if (parameter.location !== 'querystring' || !endpoint) return [parameter]
  const { valueNode } = parameter
  const whole = endpoint.params.find(({ location }) => location === 'querystring')
  const value = readPayload(valueNode, whole?.content_type ?? FORM_TYPE) ?? parameter.value
  if (whole) return [{ ...parameter, name: whole.name, value }]
  if ('fields' in value) {
    return Object.entries(value.fields).map(([name, field]) => ({
      ...parameter,
      name,
      value: located(field, valueNode),
    }))
  }
  refuse(
    valueNode,
    'A whole query from one expression, for an operation with no querystring parameter,',
    'Write "name={$inputs.name}".',
  )
  return []
}
