export const distance = ({ x }) => Math.abs(x - 1);
