import { basePathOf } from '@x-cli/runtime'
import { notDescribed } from '@x-cli/runtime/gateway'
import { incomingOf, responseOf } from '@x-cli/runtime/http'
import { readIr } from '../skill-folder/ir-file.js'
import { embed } from './embedded.js'
import type { AgenticHandler, AgenticOptions } from './options.js'

/** The gateway as a fetch-style handler. A path that the skill does not describe gets 404. */
export function createAgenticHandler(options: AgenticOptions<Request>): AgenticHandler {
  const gateway = embed(options, async () => {
    if (options.baseUrl || !options.fetch) return {}
    return { baseUrl: `http://localhost${basePathOf(await readIr(options.skill))}` }
  })

  async function handle(request: Request): Promise<Response> {
    return responseOf((await gateway.answer({ request, incoming: incomingOf(request) })) ?? notDescribed())
  }

  return Object.assign(handle, { close: gateway.close })
}
