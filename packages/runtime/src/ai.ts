export * from './doors/ai/tools.js'
export type * from './doors/ai/types.js'
