// What the doors inside someone else's server share: the check of Host and Origin, and the hooks that say who calls.
import { isReadOnly, routeOf, type Tool } from '@x-cli/ir'
import { callback, flag, integer, list, memoize, type OptionSchema, text } from '@x-cli/util'
import type { CallContext } from '../../core/types.js'
import { createScopeTest } from '../../pipeline/scopes.js'
import type { Incoming } from './exchange.js'
import type { AgenticTool, MountOptions } from './mount-options.js'
import { refuseForeign } from './origin.js'

export const MOUNT_SCHEMAS: Record<keyof MountOptions<never>, OptionSchema> = {
  context: callback,
  scopes: callback,
  unscoped: list(text),
  permissions: callback,
  credential: callback,
  scripts: flag,
  allowedHosts: list(text),
  allowedOrigins: list(text),
  maxBodyBytes: integer(1, Number.MAX_SAFE_INTEGER),
}

/** Says why a request must be refused, if it must. */
export function foreignFault(request: Incoming, options: MountOptions<never>): string | undefined {
  const hosts = options.allowedHosts?.map((host) => host.toLowerCase().replace(/:\d+$/, ''))
  const origins = options.allowedOrigins?.map((origin) => origin.toLowerCase().replace(/\/$/, ''))
  const reason = refuseForeign(request, { hosts, origins })
  return reason && `${reason} See allowedHosts and allowedOrigins.`
}

/** What a hook throws is left to the server around it, which may make a 401 of it. */
export async function callerOf<Req>(request: Req, options: MountOptions<Req>): Promise<CallContext> {
  const [context, given] = [await options.context?.(request), await options.credential?.(request)]
  const caller = { context, ...(typeof given === 'object' ? { credentials: given } : { credential: given }) }
  if (!options.scopes && !options.permissions) return caller
  const inScope = options.scopes && createScopeTest(options.unscoped)(await options.scopes(request))
  const isPermitted = await options.permissions?.(request)
  // A hook that returns no test, or a test that returns a promise, permits nothing.
  const byHook = (tool: Tool): boolean => !options.permissions || isPermitted?.(hookView(tool)) === true
  return { ...caller, permits: (tool) => (inScope?.(tool) ?? true) && byHook(tool) }
}

const hookView = memoize(
  (tool: Tool): AgenticTool => ({
    id: tool.id,
    kind: tool.kind,
    ...routeOf(tool),
    tags: [...(tool.tags ?? [])],
    readOnly: isReadOnly(tool),
  }),
)
