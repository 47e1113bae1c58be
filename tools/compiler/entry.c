/* Lets carom/loader.py start any module of the library. mypyc would build a file for each. */
#include <Python.h>

/* `capsule` holds one module's initialiser. */
static PyObject *run(PyObject *self, PyObject *capsule) {
    void *initialise = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    return initialise ? ((PyObject * (*)(void)) initialise)() : NULL;
}

static PyMethodDef methods[] = {{"run", run, METH_O, NULL}, {NULL, NULL, 0, NULL}};
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "carom._engine", NULL, -1, methods};

PyMODINIT_FUNC PyInit__engine(void) { return PyModule_Create(&module); }
