import { basePathOf, type Runtime } from '@x-cli/runtime'
import { fetchAnswer, runtimeGateway } from '@x-cli/runtime/gateway'
import type { FetchHandler } from '@x-cli/runtime/http'
import { isRecord } from '@x-cli/util'
import { readIr } from '../skill-folder/ir-file.js'
import { openOnDemand } from './folder.js'
import type { AgenticOptions, AgenticRuntimeOptions } from './options.js'

/** The gateway as a fetch-style handler, for a runtime or a skill's folder. An undescribed path gets 404. */
export function createAgenticHandler<Context>(
  runtime: Runtime<Context>,
  options?: AgenticRuntimeOptions<Context>,
): FetchHandler
export function createAgenticHandler<Context>(
  options: AgenticRuntimeOptions<Context> & { runtime: Runtime<Context> },
): FetchHandler
export function createAgenticHandler(options: AgenticOptions<Request>): FetchHandler
export function createAgenticHandler(first: object, second?: object): FetchHandler {
  const hasRuntime = isRecord(first) && ('runtime' in first || 'call' in first)
  return hasRuntime ? runtimeGateway(first, second) : folderGateway(first as AgenticOptions<Request>)
}

function folderGateway(options: AgenticOptions<Request>): FetchHandler {
  const folder = openOnDemand(options, async () => {
    if (options.baseUrl || !options.fetch) return {}
    return { baseUrl: `http://localhost${basePathOf(await readIr(options.skill))}` }
  })
  const handle = async (request: Request): Promise<Response> =>
    fetchAnswer(await folder.catalogue(request), request, options)
  return Object.assign(handle, { close: folder.close })
}
