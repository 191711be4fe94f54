// What the plugin adds to the Vite dev server.

import { isError, type SkillState, type State } from '@x-cli/compiler/building'
import type { NodeOptions } from '@x-cli/serve/serving'
import type { Connect, ErrorPayload, ViteDevServer } from 'vite'
import { createInspector } from '../inspector/middleware.js'
import { INSPECTOR_PATH } from '../inspector/protocol.js'
import { type Host, PLUGIN_NAME } from '../plugin/host.js'
import { callOptions } from './call-options.js'
import { createMcpEndpoint } from './mcp.js'

const OWN_MCP_PATH = /^\/__x-cli\/mcp(?:\/([\w-]+))?\/?(?:\?|$)/
const USUAL_MCP_PATH = /^\/mcp(?:\?|$)/

/** Gives a function for Vite to call once the application's own middleware is in place. */
export function extendDevServer(host: Host, server: ViteDevServer): () => void {
  const { session } = host
  const optionsFor = (skill: SkillState): NodeOptions => callOptions(session, skill, originOf(server))
  const inspector = createInspector(session, optionsFor)
  const mcp = createMcpEndpoint(session, optionsFor, inspector.history)
  const isOn = (): boolean => session.state.devServer !== false
  const mcpAt =
    (pattern: RegExp): Connect.NextHandleFunction =>
    (req, res, next) => {
      const match = isOn() && pattern.exec(req.originalUrl ?? '')
      const name = match ? match[1] : undefined
      // A name that we do not know may be that of another instance of the plugin.
      const isOurs = !name || !session.state.ok || session.state.skills.some((skill) => skill.name === name)
      if (match && isOurs) void mcp.answer(req, res, name)
      else next()
    }

  showErrorsInOverlay(host, server)
  server.middlewares.use(mcpAt(OWN_MCP_PATH))
  server.middlewares.use((req, res, next) => (isOn() ? inspector.middleware(req, res, next) : next()))
  host.onClose(mcp.close)
  host.onClose(inspector.close)
  const { printUrls } = server
  server.printUrls = () => {
    printUrls()
    if (isOn()) printOwnUrls(host, server)
  }
  return () => void server.middlewares.use(mcpAt(USUAL_MCP_PATH))
}

function originOf({ resolvedUrls }: ViteDevServer): string | undefined {
  const [url] = resolvedUrls?.local ?? []
  return url && new URL(url).origin
}

function printOwnUrls({ session }: Host, server: ViteDevServer): void {
  const origin = originOf(server)
  if (!origin) return
  const { skills } = session.state
  const endpoints = skills.length > 1 ? skills.map(({ name }) => `mcp/${name}`) : ['mcp']
  const { info } = server.config.logger
  info(`  ➜  x-cli:   ${origin}${INSPECTOR_PATH}`)
  for (const endpoint of endpoints) info(`  ➜  MCP:     ${origin}${INSPECTOR_PATH}${endpoint}`)
}

/** Shows errors in Vite's overlay, also on pages that are opened later, and clears it once they are fixed. */
function showErrorsInOverlay(host: Host, { ws }: ViteDevServer): void {
  const { session } = host
  let wasOk = session.state.ok
  session.subscribe((state) => {
    // With no page open, Vite would keep the message for the next one.
    if (ws.clients.size > 0 && !(state.ok && wasOk)) ws.send(state.ok ? { type: 'full-reload' } : errorOf(host, state))
    wasOk = state.ok
  })
  ws.on('connection', () => {
    if (!session.state.ok) ws.send(errorOf(host, session.state))
  })
}

function errorOf(host: Host, { problems }: State): ErrorPayload {
  const errors = problems.filter(isError)
  const { message = '', file, line = 1, column = 1 } = errors[0] ?? {}
  const loc = file ? { file, line, column } : undefined
  return { type: 'error', err: { plugin: PLUGIN_NAME, message, id: file, loc, frame: host.format(errors), stack: '' } }
}
