import path from 'node:path'
import type { Session, SkillState } from '@x-cli/compiler'
import { apisOf, sendsNoRequests } from '@x-cli/ir'
import type { NodeOptions } from '@x-cli/serve/serving'

/** `origin` is where a relative server of a document starts. */
export function callOptions(session: Session, { ir }: SkillState, origin?: string): NodeOptions {
  const { baseUrl, auth, allowCliTools = false } = session.state.devServer || {}
  const addressOf = (written: string | null): string | undefined => {
    const server = baseUrl ?? written ?? '/'
    return URL.canParse(server) || !URL.canParse(server, origin) ? baseUrl : new URL(server, origin).href
  }
  // Of several APIs, the dev server stands in only for those that name no host.
  const hostless = [...apisOf(ir)].filter(([, api]) => !sendsNoRequests(api) && !URL.canParse(api.base_url ?? ''))
  const addresses = hostless.map(([name, { base_url }]) => [name, addressOf(base_url)]).filter(([, url]) => url)
  return {
    ...(ir.apis
      ? { baseUrls: Object.fromEntries(addresses) }
      : !sendsNoRequests(ir) && { baseUrl: addressOf(ir.base_url) }),
    authFile: auth && path.resolve(session.root, auth),
    cliTools: allowCliTools,
    downloads: false,
  }
}
