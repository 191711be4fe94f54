import { UsageError } from '@x-cli/util'
import type { runJob } from '../run.js'
import type { ModelOptions } from './trials.js'

const DEFAULTS = { trials: 1, turns: 20, trialTimeout: 300, transcripts: 'node_modules/.cache/x-cli/transcripts' }

/** Nothing where no model is named. */
export async function pickRunner(flags: Partial<ModelOptions>): Promise<typeof runJob | undefined> {
  const { model, modelUrl, scripts = true } = flags
  if (model && modelUrl)
    return (await import('./trials.js')).createModelRunner({ ...DEFAULTS, ...flags, model, modelUrl, scripts })
  if (!scripts || ['model', 'modelUrl', ...Object.keys(DEFAULTS)].some((name) => name in flags))
    throw new UsageError('A trial needs both --model and --model-url.')
  return undefined
}
