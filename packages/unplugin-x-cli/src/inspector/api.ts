import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Session, SkillState } from '@x-cli/compiler'
import { search } from '@x-cli/runtime'
import { disconnectSignal, readBody } from '@x-cli/serve'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, own } from '@x-cli/util'
import { createCaller } from './caller.js'
import { detailOf, fileOf, filesOf, overviewOf } from './pages.js'

const SEARCH_RESULTS = 10
const MAX_CALL_BYTES = 16 * 1024 * 1024

export interface Api {
  answer(name: string, query: URLSearchParams, req: IncomingMessage, res: ServerResponse): Promise<unknown>
  close(): Promise<void>
}

export function createApi(session: Session, callOptions: (skill: SkillState) => NodeOptions): Api {
  const caller = createCaller()
  return {
    async answer(name, query, req, res) {
      const given = (key: string): string => query.get(key) ?? ''
      const skill = (): SkillState => {
        const found = session.state.skills.find(({ ir }) => ir.name === given('skill'))
        if (!found) throw new InputError(`The latest build has no skill ${given('skill')}.`)
        return found
      }
      const routes: Record<string, () => unknown> = {
        'GET api/overview': () => overviewOf(session, (each) => callOptions(each).baseUrl),
        'GET api/tool': () => detailOf(skill(), given('id')),
        'GET api/files': () => filesOf(skill()),
        'GET api/file': () => fileOf(skill(), given('format'), given('path')),
        'GET api/search': async () =>
          (await search(skill().ir, given('query'), SEARCH_RESULTS, () => true)).results.map(({ id }) => id),
        'POST api/call': async () => {
          const request = JSON.parse(String(await readBody(req, MAX_CALL_BYTES)))
          return caller.call(skill().ir, callOptions(skill()), request, disconnectSignal(res))
        },
      }
      const route = own(routes, `${req.method} ${name}`)
      if (!route) throw new InputError('The inspector has no such route.')
      return route()
    },
    close: caller.close,
  }
}
