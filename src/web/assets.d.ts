/** The build turns a table into a module of its text. */
declare module "*.csv" {
  const text: string;
  export default text;
}
