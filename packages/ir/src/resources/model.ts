// The resource model: which operations list, read, create, change and delete each kind of record.
import { memoize, own } from '@x-cli/util'
import type { Endpoint, Ir, Tool } from '../model.js'
import { deriveResources } from './derive.js'
import { type Paging, positionFields } from './paging.js'

/** `replace` is a PUT, which may wipe the fields that it leaves out. `run` is a write that is none of the others. */
export type RecordAction = 'list' | 'read' | 'create' | 'replace' | 'change' | 'delete' | 'run'

/** What a person would call each action. */
export const VERB_BY_ACTION = {
  list: 'read',
  read: 'read',
  create: 'create',
  replace: 'update',
  change: 'update',
  delete: 'delete',
  run: 'act',
} as const satisfies Record<RecordAction, string>

/** One kind of record at one place: `/pets` with `/pets/{petId}`, or `/user/page` with `/user/getById`. */
export interface Resource {
  /** The collection's path. Each `{}` is the next path argument of any of its operations: `/owners/{}/pets`. */
  path: string
  /** Of those with one action, the plainest comes first. */
  operations: ResourceOperation[]
}

export interface ResourceOperation {
  /** The endpoint's id. */
  tool: string
  action: RecordAction
  /** The keys of the argument that picks a record, such as `['petId']` or `['body', 'ids']`. */
  id_arg?: string[]
  /** The record's field that holds the value of `id_arg`, where the evidence is good. */
  id_field?: string
  /** The keys of the argument that holds the fields to set, where there is no body. */
  fields_arg?: string[]
  /** The keys that lead through the reply's wrappers to the record, or to the list. */
  wrapper?: string[]
  /** The document shows a list there. */
  many?: true
  paging?: Paging
}

/** What one operation does to its resource. */
export interface Role extends ResourceOperation {
  endpoint: Endpoint
  resource: Resource
}

/** A skill that was built before the model existed gets it on first use. */
const indexRoles = memoize((ir: Ir) => {
  const roles = new Map<string, Role>()
  for (const resource of ir.resources ?? deriveResources(ir)) {
    for (const operation of resource.operations) {
      const endpoint = own(ir.endpoints, operation.tool) ?? own(ir.workflow_only, operation.tool)
      if (endpoint) roles.set(operation.tool, { endpoint, resource, ...operation })
    }
  }
  return roles
})

/** Every endpoint of the IR has a role, and no other tool has one. */
export function findRole(ir: Ir, tool: Endpoint): Role
export function findRole(ir: Ir, tool: Tool): Role | undefined
export function findRole(ir: Ir, tool: Tool): Role | undefined {
  return indexRoles(ir).get(tool.id)
}

/** The resource's plainest operation with this action. */
export function findOperation(ir: Ir, { operations }: Resource, action: RecordAction): Role | undefined {
  const operation = operations.find((each) => each.action === action)
  return operation && indexRoles(ir).get(operation.tool)
}

/** Whether to call it again is only to look again. No permission rests on this. */
export const isReading = (role: Role | undefined): role is Role => role?.action === 'list' || role?.action === 'read'

/** Whether it is known which argument asks for its next page. */
export function isPaged(ir: Ir, tool: Tool): boolean {
  const role = findRole(ir, tool)
  return isReading(role) && positionFields(role.paging).length > 0
}

const indexReadsByPrefix = memoize((ir: Ir) => {
  const reads = new Map<string, Endpoint[]>()
  for (const endpoint of Object.values(ir.endpoints)) {
    const { effect, method, path } = endpoint
    if (effect !== 'read' || method !== 'GET') continue
    for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) {
      const prefix = path.slice(0, at)
      if (!reads.get(prefix)?.push(endpoint)) reads.set(prefix, [endpoint])
    }
  }
  return reads
})

/** The reads below a listing's path, which the address of its next page may name. */
export function listSequels(ir: Ir, { endpoint: { api, path } }: Role): Endpoint[] {
  const below = indexReadsByPrefix(ir).get(path.replace(/\/$/, '')) ?? []
  return below.filter((other) => other.api === api && other.path !== path)
}
