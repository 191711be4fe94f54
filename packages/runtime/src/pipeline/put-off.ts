import type { CallError } from '@x-cli/ir'
import { isOpenQuestion } from '../core/elicitation.js'
import type { Invocation } from './stage.js'

/** Whether a call was neither made nor refused: its user is being asked, or its run or its plan ended before it. */
export const isPutOff = ({ context }: Invocation, error: unknown): boolean =>
  isOpenQuestion(error) || (context.gate?.stopped.reason === error && (error as CallError).code === 'CANCELLED')
