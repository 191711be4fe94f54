import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Session, SkillState } from '@x-cli/compiler'
import { disconnectSignal, readBody } from '@x-cli/serve'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, own } from '@x-cli/util'
import { createCaller } from './caller.js'
import { foundBy, leanAndFull } from './discovery.js'
import type { History } from './history/history.js'
import { withTokens } from './history/record.js'
import { createJobs } from './jobs.js'
import { overviewOf } from './overview.js'
import type { CallRequest, FileRow, View } from './protocol.js'
import { detailOf } from './tool.js'
import { excerptOf, viewOf } from './view.js'
import { findLanguage, WORDS } from './words/index.js'

const MAX_CALL_BYTES = 16 * 1024 * 1024

export interface Api {
  answer(name: string, query: URLSearchParams, req: IncomingMessage, res: ServerResponse): Promise<unknown>
  close(): Promise<void>
}

export function createApi(session: Session, callOptions: (skill: SkillState) => NodeOptions, history: History): Api {
  const caller = createCaller(history, session.root)
  const jobs = createJobs(session)
  return {
    async answer(name, query, req, res) {
      const given = (key: string): string => query.get(key) ?? ''
      const skill = (): SkillState => {
        const found = session.state.skills.find(({ ir }) => ir.name === given('skill'))
        if (!found) throw new InputError(`The latest build has no skill "${given('skill')}".`)
        return found
      }
      const role = query.get('role') ?? undefined
      const readRequest = async <Request>(): Promise<Request> => JSON.parse(String(await readBody(req, MAX_CALL_BYTES)))
      const routes: Record<string, () => unknown> = {
        'GET api/overview': () => overviewOf(session, callOptions),
        'GET api/tool': () => detailOf(skill(), given('id'), callOptions(skill()), role),
        'GET api/files': () => filesOf(skill()),
        'GET api/file': () => fileOf(skill(), given('name')),
        'GET api/search': () => foundBy(skill().ir, given('query'), role),
        'GET api/search-answer': () => leanAndFull(skill().ir, 'search', { query: given('query') }, role),
        'GET api/history': () => history.rowsOf(given('skill')),
        'GET api/call': () => {
          const record = history.find(given('id'))
          if (record) return withTokens(record)
          throw new InputError(WORDS[findLanguage(session)].callGone)
        },
        'GET api/jobs': () => jobs.list(given('skill')),
        'POST api/job': async () => jobs.run(given('skill'), await readRequest(), callOptions(skill())),
        'POST api/call': async () => {
          const request = await readRequest<CallRequest>()
          return caller.call(skill(), callOptions(skill()), request, disconnectSignal(res))
        },
      }
      const route = own(routes, `${req.method} ${name}`)
      if (!route) throw new InputError('The inspector has no such route.')
      return route()
    },
    async close() {
      await Promise.all([caller.close(), jobs.close()])
    },
  }
}

/** Each format's entry files come before the pages in its folders. */
function filesOf({ formats }: SkillState): FileRow[] {
  const rows = Object.entries(formats).flatMap(([format, files]) =>
    files.map((file) => ({ format, path: file.path, bytes: Buffer.byteLength(file.content) })),
  )
  const readable = rows.filter((row) => !/^(\.|scripts\/)/.test(row.path))
  return [...readable.filter((row) => !row.path.includes('/')), ...readable.filter((row) => row.path.includes('/'))]
}

/** `name` is the format, a slash, and the file's path. */
function fileOf({ ir, formats }: SkillState, name: string): Promise<View> {
  const [format = '', ...steps] = name.split('/')
  const file = own(formats, format)?.find((candidate) => candidate.path === steps.join('/'))
  if (!file) throw new InputError(WORDS[ir.lang].noFile(name))
  return viewOf(excerptOf(name, Buffer.from(file.content).toString()))
}
