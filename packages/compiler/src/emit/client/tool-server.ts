// What a generated client's tools.ts runs: x-cli-serve as a child process, spoken to in JSON-RPC.
import { parseJson, stringifyJson } from '@x-cli/wire'

export interface ToolsOptions {
  /** The skill's folder. */
  skill: string
  /** Replaces every server in the document. */
  baseUrl?: string | undefined
  /** More flags for x-cli-serve, such as `['--auth', 'auth.yaml']`. */
  flags?: string[] | undefined
  /** Added to this process's environment. */
  env?: Record<string, string | undefined> | undefined
  /** What starts x-cli-serve. Default: the skill's own copy in `scripts/`, or else `x-cli-serve` on the PATH. */
  command?: [string, ...string[]] | undefined
}

export interface ToolCallOptions {
  /** Stops the wait. The tool itself runs to its end, unless `close` is called. */
  signal?: AbortSignal | undefined
}

/** A failed step or command is a result too; only a failure of x-cli-serve itself throws. */
export type ToolResult<Data> = { meta: { truncated?: string; note?: string } } & (
  | { ok: true; data: Data; error: null }
  | { ok: false; data: unknown; error: { code: string; message: string } }
)

// The little of Node that is used, declared here so that the client compiles without Node's types.
interface Handle {
  ref(): void
  unref(): void
  on<Value>(event: string, listener: (value: Value) => void): void
}
interface Child extends Handle {
  stdin: Handle & { write(text: string): void }
  stdout: Handle
  kill(): void
}
interface NodeProcess {
  execPath: string
  env: object
  getBuiltinModule(name: 'node:fs'): { existsSync(file: string): boolean }
  getBuiltinModule(name: 'node:readline'): { createInterface(options: { input: Handle }): Handle }
  getBuiltinModule(name: 'node:child_process'): { spawn(command: string, args: string[], options: object): Child }
}

interface Answer {
  id: number
  result?: { data: unknown; error: unknown; meta: unknown }
  error?: { message: string }
}

interface ToolServer {
  call<Data>(name: string, args: object | undefined, options: ToolCallOptions | undefined): Promise<ToolResult<Data>>
  close(): Promise<void>
}

/** A program reads these results, not a model, so they are cut only at a length that no real reply has. */
const UNCUT_REPLY = ['--max-reply-chars', '100000000']

const nodeProcess = (): NodeProcess => (globalThis as unknown as { process: NodeProcess }).process

function spawnServer({ skill, baseUrl, flags = [], env, command }: ToolsOptions): Child {
  const node = nodeProcess()
  const ownCopy = `${skill}/scripts/x-cli-serve.mjs`
  const hasOwnCopy = node.getBuiltinModule('node:fs').existsSync(ownCopy)
  const [program, ...words]: [string, ...string[]] =
    command ?? (hasOwnCopy ? [node.execPath, ownCopy] : ['x-cli-serve'])
  const args = [...words, '--skill', skill, ...UNCUT_REPLY, ...(baseUrl ? ['--base-url', baseUrl] : []), ...flags]
  const options = { stdio: ['pipe', 'pipe', 'inherit'], env: { ...node.env, ...env } }
  return node.getBuiltinModule('node:child_process').spawn(program, args, options)
}

function startServer(options: ToolsOptions, onEnd: () => void): ToolServer {
  const child = spawnServer(options)
  const waiting = new Map<number, (answer: Omit<Answer, 'id'>) => void>()
  let lastId = 0
  // An idle server does not keep this process alive, and ends with it, when its input closes.
  const keepAlive = (needed: boolean): void => {
    for (const handle of [child, child.stdin, child.stdout]) handle[needed ? 'ref' : 'unref']()
  }
  const ended = new Promise<string>((resolve) => {
    child.on<Error>('error', (error) => resolve(`x-cli-serve could not start: ${error.message}`))
    child.on<number | null>('close', (code) => resolve(`x-cli-serve ended (${code ?? 'stopped'}) before it answered.`))
  }).then((message) => {
    onEnd()
    for (const settle of waiting.values()) settle({ error: { message } })
  })
  child.stdin.on('error', () => child.kill())
  const lines = nodeProcess().getBuiltinModule('node:readline').createInterface({ input: child.stdout })
  lines.on<string>('line', (line) => {
    const answer = parseJson(line) as Answer
    waiting.get(answer.id)?.(answer)
  })

  function ask(params: object, signal: AbortSignal | undefined): Promise<Omit<Answer, 'id'>> {
    const id = ++lastId
    const line = stringifyJson({ jsonrpc: '2.0', id, method: 'tool.call', params })
    let abort: () => void
    return new Promise<Omit<Answer, 'id'>>((resolve, reject) => {
      abort = () => reject(signal?.reason)
      signal?.addEventListener('abort', abort)
      waiting.set(id, resolve)
      keepAlive(true)
      child.stdin.write(`${line}\n`)
    }).finally(() => {
      signal?.removeEventListener('abort', abort)
      waiting.delete(id)
      keepAlive(waiting.size > 0)
    })
  }

  return {
    async call<Data>(name: string, args: object = {}, { signal }: ToolCallOptions = {}): Promise<ToolResult<Data>> {
      const { result, error } = await ask({ name, arguments: args }, signal)
      if (!result) throw new Error(error?.message)
      return {
        ok: result.error === null,
        data: result.data,
        error: result.error,
        meta: result.meta,
      } as ToolResult<Data>
    },
    close(): Promise<void> {
      keepAlive(true)
      child.kill()
      return ended
    },
  }
}

/** Starts x-cli-serve at the first call, and again after it has ended. */
export function connectTools(options: ToolsOptions): ToolServer {
  let server: ToolServer | undefined
  return {
    async call(name, args, callOptions) {
      callOptions?.signal?.throwIfAborted()
      server ??= startServer(options, () => {
        server = undefined
      })
      return server.call(name, args, callOptions)
    },
    close: async () => server?.close(),
  }
}
