import { basePathOf } from '@x-cli/runtime'
import { readIr } from '../skill-folder/ir-file.js'
import { embed } from './embedded.js'
import { notDescribed } from './gateway.js'
import type { AgenticHandler, AgenticOptions } from './options.js'

/** The gateway as a fetch-style handler. A path that the skill does not describe gets 404. */
export function createAgenticHandler(options: AgenticOptions<Request>): AgenticHandler {
  const gateway = embed(options, async () => {
    if (options.baseUrl || !options.fetch) return {}
    return { baseUrl: `http://localhost${basePathOf(await readIr(options.skill))}` }
  })

  async function handle(request: Request): Promise<Response> {
    const { host, pathname, search } = new URL(request.url)
    const header = (name: string): string | undefined => request.headers.get(name) ?? undefined
    const answered = await gateway.answer({
      request,
      incoming: { method: request.method, target: pathname + search, header, body: request.body },
      peer: { headers: { host, ...Object.fromEntries(request.headers) }, socket: {} },
      signal: () => request.signal,
    })
    const { status, headers, text } = answered ?? notDescribed()
    return new Response(text, { status, headers })
  }

  return Object.assign(handle, { close: gateway.close })
}
