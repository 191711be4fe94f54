import { CallError, isReadOnly, type Tool } from '@x-cli/ir'
import { MAY_HAVE_HAPPENED } from '../net/faults.js'

/** For an error that came after a program or a server had begun its work. A read has nothing to be in doubt about. */
export const withDoubt = (tool: Tool, error: CallError): CallError =>
  isReadOnly(tool)
    ? error
    : new CallError(error.code, `${error.message} ${MAY_HAVE_HAPPENED}`, { ...error.data, may_have_happened: true })
