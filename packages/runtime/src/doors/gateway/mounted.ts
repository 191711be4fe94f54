// The gateway inside someone else's server.
import { CallError } from '@x-cli/ir'
import { assertOptions, fields, matching, type OptionSchema } from '@x-cli/util'
import type { Catalogue } from '../../core/catalogue.js'
import { type Incoming, incomingOf, type Outgoing, responseOf } from '../http/exchange.js'
import { callerOf, foreignFault, MOUNT_SCHEMAS } from '../http/mount.js'
import type { AgenticMountOptions, FetchHandler } from '../http/mount-options.js'
import { servedSkillOf } from '../library/runtime.js'
import { notDescribed, route } from './gateway.js'
import { failureReply } from './reply.js'

export const GATEWAY_SCHEMAS: Record<keyof AgenticMountOptions<never>, OptionSchema> = {
  ...MOUNT_SCHEMAS,
  basePath: matching('a path such as "/agent"', (value) => typeof value === 'string' && /^\/[^?#]*$/.test(value)),
}

/** Undefined where the skill describes nothing at the request's path. `request` is for the hooks. */
export async function answerMounted<Req>(
  catalogue: Catalogue,
  request: Req,
  incoming: Incoming,
  options: AgenticMountOptions<Req>,
): Promise<Outgoing | undefined> {
  const target = below(options.basePath, incoming.target)
  const answer = target === undefined ? undefined : route(catalogue, { ...incoming, target }, options)
  if (!answer) return undefined
  const fault = foreignFault(incoming, options)
  return fault ? failureReply(new CallError('NOT_ALLOWED', fault)) : answer(await callerOf(request, options))
}

function below(basePath: string | undefined, target: string): string | undefined {
  if (basePath === undefined) return target
  const prefix = new URL(`http://localhost${basePath}`).pathname.replace(/\/+$/, '')
  const rest = target.slice(prefix.length)
  if (!target.startsWith(prefix) || !/^([/?]|$)/.test(rest)) return undefined
  return rest.startsWith('/') ? rest : `/${rest}`
}

export const fetchAnswer = async (
  catalogue: Catalogue,
  request: Request,
  options: AgenticMountOptions<Request>,
): Promise<Response> =>
  responseOf((await answerMounted(catalogue, request, incomingOf(request), options)) ?? notDescribed())

/** Takes a runtime and its options, or options that hold a `runtime`. */
export function runtimeGateway(first: object, second: object = {}): FetchHandler {
  const given: object = 'runtime' in Object(first) ? first : { ...second, runtime: first }
  const { runtime, ...options } = given as AgenticMountOptions<Request> & { runtime: object }
  const skill = servedSkillOf(runtime)
  assertOptions(fields(GATEWAY_SCHEMAS), options, 'x-cli-serve')
  const handle = (request: Request): Promise<Response> => fetchAnswer(skill.catalogue, request, options)
  return Object.assign(handle, { close: async () => {} })
}
