const CALLED_TOOL = /^\{"kind":"call","name":"([^"\\]+)"/

/** The tool that a script's request plainly calls. The sandbox writes `kind` and `name` first, so nothing is parsed. */
export const readCalledTool = (request: string): string | undefined => CALLED_TOOL.exec(request)?.[1]
