// A GraphQL tool is an endpoint, so it has a request's credentials, retries, verdict, paging and rules.

import {
  capitalize,
  type Endpoint,
  type GraphqlOperation,
  inferWriteEffect,
  RESERVED_TOOL_NAMES,
  type Schema,
  withSignature,
} from '@x-cli/ir'
import type { Where } from '../problems/problem.js'
import { findBlanks, readMutationResult, readQueryResult } from './results.js'
import { findMutationRole, findQueryRole } from './roles.js'
import { describe, type Field, type TypeStore } from './types.js'

export interface Listed {
  /** So far only what names and selects it. */
  endpoint: Endpoint
  where?: Where | undefined
  read(): { output: Schema } & Pick<
    Endpoint,
    'params' | 'protocol' | 'selected_by' | 'role' | 'paging' | 'nodes' | 'selected'
  >
}

type About = Pick<Endpoint, 'id' | 'description' | 'deprecated' | 'effect'>

/** The path is the tool's route at the gateway. Every call goes to the base URL itself. */
export const outlineTool = (type: GraphqlOperation['type'], about: About): Endpoint =>
  withSignature({
    kind: 'endpoint',
    tool_name: '',
    domain: type,
    tags: [type],
    method: 'POST',
    path: `/${type}/${about.id}`,
    // The short name comes from this, and `search` is a built-in tool's.
    operation_id: RESERVED_TOOL_NAMES.some((name) => name === about.id) ? about.id + capitalize(type) : about.id,
    summary: null,
    accept: 'application/json',
    params: [],
    request_body: null,
    responses: [],
    ...about,
  })

export function completeTool(endpoint: Endpoint, { read }: Listed): Endpoint {
  const { output, ...facts } = read()
  const response = { status: 200, description: null, content_type: 'application/json', schema: output }
  return withSignature({ ...endpoint, ...facts, responses: [response] })
}

export function listRootFields(types: TypeStore): Listed[] {
  const { schema } = types
  const [queries = [], mutations = []] = [schema.getQueryType(), schema.getMutationType()].map((root) =>
    Object.values(root?.getFields() ?? {}).filter((field) => !types.isRoot(field.type)),
  )
  const taken = new Set(queries.map(({ name }) => name))
  return [
    ...queries.map((field) => listField('query', field, field.name, types)),
    ...mutations.map((field) =>
      listField('mutation', field, field.name + (taken.has(field.name) ? 'Mutation' : ''), types),
    ),
  ]
}

function listField(type: GraphqlOperation['type'], field: Field, id: string, types: TypeStore): Listed {
  const description = describe(field)
  const { effect } = type === 'query' ? { effect: 'read' as const } : inferWriteEffect([field.name], description)
  return {
    endpoint: outlineTool(type, { id, description, deprecated: Boolean(field.deprecationReason), effect }),
    read() {
      const result = type === 'query' ? readQueryResult(field) : readMutationResult(field, types)
      const role =
        type === 'query' ? findQueryRole(field, result) : findMutationRole(field, result, effect, types.schema)
      const { usual, always, paging, nodes } = result
      const blanks = type === 'mutation' && findBlanks([[field.name, field]])
      const declared = Object.fromEntries(field.args.map((arg) => [arg.name, String(arg.type)]))
      return {
        params: field.args.map((arg) => types.convertVariable(arg)),
        output: types.convert(field.type),
        protocol: { kind: 'graphql', type, name: field.name, types: declared, usual, always, ...blanks },
        selected_by: 'caller',
        role,
        paging,
        nodes,
      }
    },
  }
}
