// The SDK's own stdio transport keeps this process alive, and leaves running what a launcher such as npx has started.
import type { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import { execa } from 'execa'
import { onExit } from 'signal-exit'
import { createTreeKiller, USES_GROUPS } from './tree.js'

const GRACE_MS = 1000
const MAX_STDERR_CHARS = 16_384

export interface Launch {
  command: string
  args: string[]
  env: Record<string, string>
  cwd?: string
}

export class ProcessTransport implements Transport {
  onclose: Transport['onclose']
  onerror: Transport['onerror']
  onmessage: Transport['onmessage']
  /** The last whole lines that the server printed there. */
  stderr = ''
  /** It was ended for a message that is too long. */
  isFlooded = false
  readonly #launch: Launch
  readonly #buffer: ReadBuffer
  #stdin: Socket | undefined
  #stop: (() => Promise<void>) | undefined

  constructor(launch: Launch, maxBytes: number) {
    this.#launch = launch
    this.#buffer = new ReadBuffer({ maxBufferSize: maxBytes })
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.#launch
    const options = { cwd, extendEnv: false, buffer: false, reject: false, detached: USES_GROUPS } as const
    const child = execa(command, args, { ...options, env: { ...getDefaultEnvironment(), ...env } })
    if (child.pid === undefined) throw Object.assign(new Error('It cannot be started.'), { code: (await child).code })
    const killTree = createTreeKiller(child.pid)
    const forgetExit = onExit(() => killTree('SIGKILL'))
    const pipes = [child.stdin, child.stdout, child.stderr] as Socket[]
    const endedOrLate = async (): Promise<void> => {
      const ended = new AbortController()
      await Promise.race([child, sleep(GRACE_MS, undefined, ended)])
      ended.abort()
    }
    const stop = async (): Promise<void> => {
      child.stdin.end()
      killTree('SIGTERM')
      await endedOrLate()
      killTree('SIGKILL')
      forgetExit()
      for (const pipe of pipes) pipe.destroy()
      this.onclose?.()
    }
    let stopped: Promise<void> | undefined
    this.#stop = () => {
      stopped ??= stop()
      return stopped
    }
    this.#stdin = pipes[0]
    child.once('exit', this.#stop)
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      const all = this.stderr + text
      // A cut within a line may fall within a secret, which would then not be recognised.
      this.stderr = all.length > MAX_STDERR_CHARS ? all.slice(-MAX_STDERR_CHARS).replace(/^.*\n?/, '') : all
    })
    // The timer of a call under way keeps this process alive. An idle server does not.
    for (const handle of [child, ...pipes]) handle.unref()
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk)
    } catch {
      this.isFlooded = true
      void this.close()
    }
    while (!this.isFlooded) {
      try {
        const message = this.#buffer.readMessage()
        if (!message) return
        this.onmessage?.(message)
      } catch (error) {
        // Servers log to stdout too, and such a line is passed over.
        this.onerror?.(error as Error)
      }
    }
  }

  async send(message: Parameters<Transport['send']>[0]): Promise<void> {
    this.#stdin?.write(serializeMessage(message))
  }

  async close(): Promise<void> {
    await this.#stop?.()
  }
}
