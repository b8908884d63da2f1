// What the host asks of one thread.
struct Request {
    float x, y, z, level;
    int layer, column, row, slice;
    float across[3], down[3];
};

enum Geometry { LINE, PLANE, VOLUME, LINES, PLANES, CUBE, CUBES, GEOMETRIES };
enum Method { PLAIN, LEVEL, GRADIENT, GATHER, FETCH };
