/* What SciPy takes from NumPy's libnpymath.a. With glibc, NumPy's too are the C library's. */
#include <complex.h>

double npy_cabs(double complex z)
{
    return cabs(z);
}

double npy_carg(double complex z)
{
    return carg(z);
}

double complex npy_ccos(double complex z)
{
    return ccos(z);
}

double complex npy_cexp(double complex z)
{
    return cexp(z);
}

double complex npy_clog(double complex z)
{
    return clog(z);
}

/* NumPy's treats a base of 0 and whole exponents apart. The one caller, hyp0f1, needs neither. */
double complex npy_cpow(double complex base, double complex exponent)
{
    return cpow(base, exponent);
}

double complex npy_csin(double complex z)
{
    return csin(z);
}

double complex npy_csqrt(double complex z)
{
    return csqrt(z);
}
