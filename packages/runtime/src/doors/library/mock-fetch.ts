import { apisOf } from '@x-cli/ir'
import { irFrom } from '../../core/read-ir.js'
import type { Mock } from '../../execute/mock/mock.js'

/** A `fetch` that a new mock of the skill answers, whatever the host. `api` names one of a skill's several APIs. */
export function createMockFetch(
  skill: object,
  api?: string,
): (input: string | URL | Request, init?: RequestInit) => Promise<Response> {
  const apis = apisOf(irFrom(skill, 'The skill'))
  const ir = apis.get(api)
  if (!ir) {
    const remedy = apis.has(undefined) ? 'has one API, so name none' : `has these APIs: ${[...apis.keys()].join(', ')}`
    throw new TypeError(`[x-cli-serve] The skill ${remedy}. The second argument of createMockFetch is an API's name.`)
  }
  let mock: Promise<Mock> | undefined
  return async (input, init) => {
    // A front end's base URL is often relative.
    const request = new Request(input instanceof Request ? input : new URL(input, 'http://mock.invalid'), init)
    mock ??= import('../../execute/mock/mock.js').then(({ createMock }) => createMock(ir))
    const response = await (await mock).fetch(request)
    request.signal.throwIfAborted()
    return response
  }
}
