// What the caller learns of a redirect. Its address may be the very result, or show that a write went astray.
import { declaresRedirect, type Endpoint, isReadOnly, isResultRedirect } from '@x-cli/ir'
import type { Reply } from '../core/types.js'

/** The head of the first reply, where that was a redirect that was followed. */
export type Redirect = Pick<Reply, 'status' | 'headers'>

const TO_A_PAGE = 'The backend redirected this write to a web page, as some do when they refuse one.'

export function afterRedirect(endpoint: Endpoint, reply: Reply, redirect: Redirect | undefined): Reply {
  if (!redirect) return isResultRedirect(endpoint, reply.status) ? withAddress(reply) : reply
  if (reply.status >= 300) return unfollowed(endpoint, redirect, `It answered ${reply.status}.`) ?? reply
  const isDeclared = declaresRedirect(endpoint)
  if (!isDeclared && isReadOnly(endpoint)) return reply
  const isAstray =
    !isDeclared && !endpoint.accept?.includes('html') && /^text\/html/i.test(reply.headers['content-type'] ?? '')
  const location = redirect.headers.location as string
  const headers = { location, ...reply.headers }
  if (isAstray) return { ...reply, headers, fault: 'UNEXPECTED_REPLY', note: TO_A_PAGE }
  // A declared redirect may lead to any page.
  return { ...reply, headers, ...(isResultRedirect(endpoint, redirect.status) && { fault: undefined }) }
}

/** The redirect itself, where that is the result and its address could not be opened from here. */
export function unfollowed(endpoint: Endpoint, redirect: Redirect, cause: string): Reply | undefined {
  if (!isResultRedirect(endpoint, redirect.status)) return undefined
  return { ...withAddress(redirect), note: `The result is an address, which could not be opened from here. ${cause}` }
}

function withAddress({ status, headers }: Redirect): Reply {
  return { status, headers, body: { location: headers.location ?? null } }
}
