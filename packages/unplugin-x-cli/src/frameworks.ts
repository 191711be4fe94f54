// `unplugin-x-cli/frameworks`: for the module that gives a framework's document. Each adds what its generator leaves out.
export { checkRoutes } from './documents/express.js'
export { describeUploads, operationIdFactory } from './documents/nest.js'
export { checkProcedures } from './documents/trpc.js'
