#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require

#define A(type) coopmat<type, gl_ScopeSubgroup, M, K, gl_MatrixUseA>
#define B(type) coopmat<type, gl_ScopeSubgroup, K, N, gl_MatrixUseB>
#define C(type) coopmat<type, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>
#define BY_ROWS gl_CooperativeMatrixLayoutRowMajor
#define BY_COLUMNS gl_CooperativeMatrixLayoutColumnMajor
