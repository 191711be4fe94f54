import os from 'node:os'
import type { McpServers, Platform } from '@x-cli/runtime'
import { ifPossible } from '@x-cli/util'
import { createNetwork } from '../network/network.js'
import type { TlsSettings } from '../network/tls.js'
import { openStore } from '../store/open.js'
import { timeLimit } from './time-limit.js'

/** Node's side of a runtime, without any access to files. Nothing starts before its first use. */
export const nodePlatform = (tls: TlsSettings = {}, skillDir?: string): Platform => ({
  network: createNetwork(tls),
  runCommand: async (tool, ...rest) => {
    const located = tool.helpers ? (await import('../process/helpers.js')).locateHelpers(tool, skillDir) : tool
    return (await import('../process/run.js')).runCliTool(located, ...rest)
  },
  mcpServers: openOnFirstCall(skillDir),
  timeLimit,
  openStore,
  // A container's user may have a number and no name.
  user: () => ifPossible(() => os.userInfo().username) ?? String(process.getuid?.()),
  sandbox: async (...args) => (await import('../sandbox/threads.js')).runInThread(...args),
})

function openOnFirstCall(skillDir: string | undefined): McpServers {
  let opened: Promise<McpServers> | undefined
  return {
    async call(...args) {
      opened ??= import('../upstream/servers.js').then(({ openMcpServers }) => openMcpServers(skillDir))
      return (await opened).call(...args)
    },
    close: async () => (await opened?.catch(() => undefined))?.close(),
  }
}
