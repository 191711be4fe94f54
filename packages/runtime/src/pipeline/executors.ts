import { byKind, isReadOnly, type RequestParts } from '@x-cli/ir'
import { extend } from '@x-cli/util'
import type { Arguments, Outcome } from '../core/types.js'
import { runCommand } from '../execute/command.js'
import { loadExecutor } from '../execute/protocols.js'
import type { ScriptRunner } from '../execute/script/run.js'
import { runWorkflow } from '../execute/workflow/run.js'
import { partsToSend } from '../validate/parts.js'
import { concealed } from './conceal.js'
import { withIgnored } from './mock-ignored.js'
import { guardRedirects } from './rules/redirect.js'
import type { Invocation, Pipeline } from './stage.js'

const DONE = { status: 200, headers: {} }

const createScriptRunner = (pipeline: Pipeline): ScriptRunner => ({
  ...pipeline,
  prepareMerge: async (...given) => (await import('../changes/merge.js')).prepareMerge(pipeline, ...given),
  undo: async (...given) => (await import('../changes/undo.js')).undoRun(pipeline, ...given),
})

/** The end of the pipeline: the executor of each kind of tool. The sandbox's code loads with the first script. */
export const execute = byKind<Promise<Outcome>, [Invocation, Pipeline]>({
  async endpoint(tool, call, { ir, backends, options }) {
    const { arguments: args, undeclared, context, fixed, mode, carried } = call
    const { protocol } = tool
    const query = protocol && (await loadExecutor(protocol)).prepareQuery(tool, protocol, call.view.select, ir.schemas)
    function toParts(given: Arguments): RequestParts {
      const parts = partsToSend(tool, given, undeclared)
      return query?.write(parts) ?? parts
    }
    const [backend, parts] = [backends.of(tool), toParts(args)]
    if (mode === 'preview')
      return { ...DONE, body: { dry_run: true, ...(await backend.preview(tool, parts, context)) }, arguments: args }
    const values: string[] = []
    const shown = context.onRequest && {
      parts: toParts(concealed(ir, tool, carried?.given ?? args, values, fixed)),
      values,
    }
    const reply = await backend.send(
      tool,
      parts,
      context,
      shown,
      guardRedirects(ir, { ...call, tool }, options.env),
      query,
    )
    return withIgnored(ir, tool, extend(query?.check?.(reply) ?? reply, { arguments: args }), context)
  },

  async cli(tool, { arguments: args, context }, pipeline) {
    const { output, truncated, note, file, ...command } = await runCommand(tool, args, context, pipeline)
    return { ...DONE, ...file, arguments: args, body: output, truncated, note, command }
  },

  async mcp(tool, { arguments: args, context }, pipeline) {
    const { callUpstream } = await import('../execute/mcp/call.js')
    const sample = async (): Promise<Partial<Outcome>> =>
      (await import('../execute/mcp/mock.js')).answerWithSample(pipeline.ir, tool, pipeline.options.platform)
    return { ...DONE, body: null, ...(await callUpstream(tool, args, context, pipeline, sample)), arguments: args }
  },

  async workflow(tool, { arguments: args, context }, pipeline) {
    if (tool.script) {
      const { runSavedScript } = await import('../execute/script/saved.js')
      return {
        ...(await runSavedScript(tool, tool.script.code, args, createScriptRunner(pipeline), context)),
        arguments: args,
      }
    }
    const runner = { ...pipeline, timeLimit: pipeline.options.platform?.timeLimit }
    const { outputs, steps, truncated } = await runWorkflow(tool, args, runner, { ...context, within: tool.id })
    return { ...DONE, arguments: args, body: outputs, truncated, steps }
  },

  async script(tool, { arguments: args, context }, pipeline) {
    const { runScript } = await import('../execute/script/run.js')
    const script = { id: tool.id, code: String(args.code), readOnly: isReadOnly(tool), isShown: !context.whole }
    return { ...(await runScript(script, createScriptRunner(pipeline), context)), arguments: args }
  },
})
