import type { Ir, Schema, Step, Workflow } from '@x-cli/ir'
import {
  combineEffects,
  convertText,
  type DeclaredInput,
  declareInputs,
  isReadOnly,
  orderSteps,
  ownTypes,
  parseTemplate,
  schemaOfType,
  type Template,
  templateReferences,
} from '@x-cli/ir'
import { InputError, isRecord, own } from '@x-cli/util'

export type RustRecord = Record<string, unknown> & { name: string }

const PARTS = { path_params: 'path', query: 'query', headers: 'headers', body: 'body' }

export const listOf = (value: unknown): unknown[] => [value ?? []].flat()

export function namedRecord(value: unknown, what: string): RustRecord {
  if (!isRecord(value) || value.name === undefined || value.name === null) throw new InputError(`${what} has no name.`)
  return { ...value, name: String(value.name) }
}

/** Adds a declaration's description and default to its schema. Every default was text there. */
export function describedSchema(schema: Schema, { description, default: fallback }: RustRecord): Schema {
  const isScalar = typeof fallback !== 'object' && fallback !== undefined
  const value = isScalar ? convertText(String(fallback), ownTypes(schema.items ?? schema)) : (fallback ?? undefined)
  return {
    ...schema,
    ...(typeof description === 'string' && { description }),
    ...(value !== undefined && { default: schema.type === 'array' ? listOf(value) : value }),
  }
}

/** Reads a file in the `workflows` folder of a skill that the Rust x-cli wrote. Throws where it is damaged. */
export function workflowFromRust(data: unknown, endpoints: Ir['endpoints']): Workflow {
  const file = namedRecord(data, 'The workflow')
  const written = listOf(file.steps).map((step) => namedRecord(step, 'A step'))
  const declared = new Map(written.map(({ name, depends_on }) => [name, listOf(depends_on).map(String)]))
  const isGraph = [...declared.values()].some((names) => names.length > 0)
  const onlyReads = ({ target }: Step): boolean => {
    const endpoint = own(endpoints, target)
    return endpoint !== undefined && isReadOnly(endpoint)
  }
  const { order, cycles } = orderSteps(written.map(readStep), ({ name }) => declared.get(name) ?? [])
  const [cycle] = cycles
  if (cycle) throw new InputError(`These steps wait for one another: ${cycle.map(({ name }) => name).join(', ')}.`)
  return {
    kind: 'workflow',
    id: file.name,
    tool_name: '',
    description: typeof file.description === 'string' ? file.description : null,
    ...declareInputs(listOf(file.inputs).map(readInput)),
    output: null,
    ...combineEffects(order.map(({ target }) => own(endpoints, target))),
    steps: order.map((step) => (isGraph && onlyReads(step) ? { ...step, concurrent: true } : step)),
  }
}

function readInput(value: unknown): DeclaredInput {
  const input = namedRecord(value, 'An input')
  const schema = describedSchema(schemaOfType(String(input.type ?? 'string')) ?? {}, input)
  return { name: input.name, schema, required: input.required !== false }
}

function readStep({ name, endpoint, depends_on, inputs }: RustRecord): Step {
  const given = isRecord(inputs) ? inputs : {}
  const parts = Object.entries(PARTS).flatMap(([key, part]) => (given[key] == null ? [] : [[part, given[key]]]))
  const template: Template = parseTemplate(Object.fromEntries(parts), ['input', 'steps'])
  const referred = templateReferences(template).flatMap(({ path: [root, step] }) => (root === 'steps' && step) || [])
  const needed = new Set([...listOf(depends_on).map(String), ...referred])
  return { name, kind: 'endpoint', target: String(endpoint), depends_on: [...needed], inputs: template }
}
