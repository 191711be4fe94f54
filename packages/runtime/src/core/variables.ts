import { isRecord, own } from '@x-cli/util'
import type { Environment } from './options.js'
import type { CallContext } from './types.js'

/** The value of a rule's `${NAME}`, `${jwt.CLAIM}` or `${context.PATH}`. */
export function readVariable(
  variable: string,
  { claims, context }: CallContext,
  env: Environment | undefined,
): unknown {
  const [, root, path = ''] = /^(jwt|context)\.(.*)$/.exec(variable) ?? []
  if (!root) return own(env, variable)
  const inside = (holder: unknown, key: string): unknown =>
    isRecord(holder) && !(key in Object.prototype) ? holder[key] : undefined
  const values = root === 'jwt' ? claims : context
  // A claim's own name is often an address, with dots in it.
  return inside(values, path) ?? path.split('.').reduce(inside, values)
}
