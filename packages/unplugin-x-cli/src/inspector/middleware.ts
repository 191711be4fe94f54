import fs from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Session, SkillState } from '@x-cli/compiler'
import type { Lang } from '@x-cli/ir'
import { isLoopback } from '@x-cli/runtime/http'
import { refuseForeign } from '@x-cli/serve'
import type { NodeOptions } from '@x-cli/serve/serving'
import { InputError, messageOf, own } from '@x-cli/util'
import { packageFile } from '../package-file.js'
import type { Api } from './api.js'
import { History } from './history/history.js'
import { INSPECTOR_PATH, type Revisions } from './protocol.js'
import { findLanguage, WORDS } from './words/index.js'

const renderPage = (lang: Lang): string => `<!doctype html>
<html lang="${lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${WORDS[lang].title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<script type="module" src="main.js"></script>
<body></body>
</html>`

const HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
}
const ASSET_TYPES = { 'main.js': 'text/javascript', 'style.css': 'text/css' }

export interface Inspector {
  /** Wants the whole URL, and passes on what is not the inspector's. */
  middleware(req: IncomingMessage, res: ServerResponse, next: () => void): void
  history: History
  close(): Promise<void>
}

export function createInspector(session: Session, callOptions: (skill: SkillState) => NodeOptions): Inspector {
  const history = new History()
  // Not a count, which a server that has restarted would give again.
  let build = crypto.randomUUID()
  const unsubscribe = session.subscribe(() => {
    build = crypto.randomUUID()
  })
  let api: Promise<Api> | undefined

  async function answer(req: IncomingMessage, res: ServerResponse, name: string, query?: string): Promise<void> {
    const assetType = own(ASSET_TYPES, name)
    if (name === '') return send(res, 200, 'text/html', renderPage(findLanguage(session)))
    if (assetType) return send(res, 200, assetType, fs.readFileSync(packageFile(`dist/inspector/${name}`)))
    const revisions: Revisions = { build, history: history.revision }
    if (name === 'api/revisions') return send(res, 200, 'application/json', JSON.stringify(revisions))
    api ??= import('./api.js').then(({ createApi }) => createApi(session, callOptions, history))
    send(
      res,
      200,
      'application/json',
      JSON.stringify(await (await api).answer(name, new URLSearchParams(query), req, res)),
    )
  }

  return {
    history,
    middleware(req, res, next) {
      const [pathname = '', query] = (req.url ?? '').split('?', 2)
      if (`${pathname}/` === INSPECTOR_PATH) return void res.writeHead(308, { location: INSPECTOR_PATH }).end()
      const name = pathname.startsWith(INSPECTOR_PATH) ? pathname.slice(INSPECTOR_PATH.length) : undefined
      if (name === undefined || !(name === '' || own(ASSET_TYPES, name) || name.startsWith('api/'))) return next()
      // `vite --host` opens the server to the network.
      const refusal = isLoopback(req.socket.remoteAddress ?? '')
        ? refuseForeign(req)
        : 'Only this machine may open the inspector.'
      if (refusal) return send(res, 403, 'text/plain', refusal)
      answer(req, res, name, query).catch((error) =>
        send(res, error instanceof InputError ? 400 : 500, 'text/plain', messageOf(error)),
      )
    },
    async close() {
      unsubscribe()
      await (await api)?.close()
    },
  }
}

function send(res: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  res.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body)
}
