export const imageName = /\.(png|jpe?g|gif|svg|webp|ico)$/i;
