import type { McpServer } from '@x-cli/ir'
import type { McpCall, McpServers } from '@x-cli/runtime'
import { type Connection, createConnection } from '@x-cli/system/mcp-client'
import { withWorkingFolder } from './working-folder.js'

interface Session {
  connection: Connection
  opened: Promise<void>
  /** How many calls are under way. */
  calls: number
}

/** Keeps one session with each server. One that fails takes no new call, and ends with its last. */
export function openMcpServers(skillDir: string | undefined): McpServers {
  const current = new Map<string, Session>()
  const all = new Set<Session>()

  function findSession(key: string, server: McpServer, maxBytes: number): Session {
    const known = current.get(key)
    if (known && !known.connection.isClosed()) return known
    if (known?.calls === 0) all.delete(known)
    const connection = createConnection(withWorkingFolder(server, skillDir), maxBytes)
    const session = { connection, opened: connection.open(), calls: 0 }
    current.set(key, session)
    all.add(session)
    return session
  }

  async function call(server: McpServer, request: McpCall, mayRenew = true): ReturnType<McpServers['call']> {
    const { name, args, timeoutMs: timeout, maxBytes, signal } = request
    const key = JSON.stringify(server)
    const session = findSession(key, server, maxBytes)
    let isSent = false
    session.calls++
    try {
      await session.opened
      signal?.throwIfAborted()
      isSent = true
      return { result: await session.connection.call(name, args, { timeout, signal }) }
    } catch (error) {
      const fault = signal?.aborted
        ? ({ code: 'CANCELLED', summary: 'had its call cancelled' } as const)
        : session.connection.explain(error)
      const isSound = isSent
        ? ['OPERATION_FAILED', 'CANCELLED'].includes(fault.code)
        : await isFulfilled(session.opened)
      if (!isSound && current.get(key) === session) current.delete(key)
      if (isSent && mayRenew && 'isStale' in fault && fault.isStale) return await call(server, request, false)
      return { fault: isSent ? fault : { ...fault, isRefused: true } }
    } finally {
      if (--session.calls === 0 && current.get(key) !== session) {
        await session.connection.close()
        all.delete(session)
      }
    }
  }

  return {
    call,
    async close() {
      current.clear()
      await Promise.all([...all].map(({ connection }) => connection.close()))
    },
  }
}

const isFulfilled = (work: Promise<void>): Promise<boolean> =>
  work.then(
    () => true,
    () => false,
  )
